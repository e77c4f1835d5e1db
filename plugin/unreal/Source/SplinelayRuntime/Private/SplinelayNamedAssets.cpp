#include "SplinelayNamedAssets.h"

#include "AssetRegistry/AssetRegistryModule.h"
#include "Engine/Blueprint.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "Modules/ModuleManager.h"
#include "SplinelayConvert.h"

namespace Splinelay
{
/** Finds or adds a name's entry. One without an asset takes the project's first that has its name, or an alias. */
template <typename AssetType>
static FSplinelayNamedAsset& Match(
	TArray<FSplinelayNamedAsset>& Table, const std::string& Name, const std::string& Alias, TArray<FString>& OutMissing)
{
	int32 Index =
		Table.IndexOfByPredicate([&Name](const FSplinelayNamedAsset& Entry) { return ToLibrary(Entry.Name) == Name; });
	if (Index == INDEX_NONE)
	{
		Index = Table.Num();
		Table.AddDefaulted_GetRef().Name = ToUnreal(Name);
	}
	FSplinelayNamedAsset& Entry = Table[Index];
	TArray<FAssetData> Assets;
	if (!Entry.Asset)
	{
		FModuleManager::LoadModuleChecked<FAssetRegistryModule>(TEXT("AssetRegistry"))
			.Get()
			.GetAssetsByClass(AssetType::StaticClass()->GetClassPathName(), Assets, true);
	}
	for (const std::string& Wanted : {Name, Alias})
	{
		for (const FAssetData& Asset : Assets)
		{
			if (!Entry.Asset && Asset.AssetName.ToString() == ToUnreal(Wanted))
			{
				Entry.Asset = Asset.GetAsset();
			}
		}
	}
	Entry.bWasMissing = !Entry.Asset;
	if (Entry.bWasMissing)
	{
		OutMissing.Add(Entry.Name);
	}
	return Entry;
}

/** Without the number that tells two uses of one mesh apart. */
static std::string WithoutNumber(const std::string& Name)
{
	const size_t Last = Name.find_last_not_of("0123456789");
	return Last != std::string::npos && Name[Last] == '_' ? Name.substr(0, Last) : Name;
}

static UClass* GetActorClass(UObject* Asset)
{
	const UBlueprint* Blueprint = Cast<UBlueprint>(Asset);
	return Blueprint ? Blueprint->GeneratedClass.Get() : Cast<UClass>(Asset);
}

FPresetAssets MatchAssets(const host::Preset& Text, const FNameTables& Tables, TArray<FString>& OutMissing)
{
	// A name that only an earlier file had is no longer missed.
	for (TArray<FSplinelayNamedAsset>* Table : {&Tables.Meshes, &Tables.Materials, &Tables.Classes})
	{
		for (FSplinelayNamedAsset& Entry : *Table)
		{
			Entry.bWasMissing = false;
		}
	}
	FPresetAssets Assets;
	Assets.Text = &Text;
	for (const host::PresetMesh& Named : Text.meshes)
	{
		FSplinelayNamedAsset& Entry = Match<UStaticMesh>(
			Tables.Meshes, Named.name, Named.node.empty() ? WithoutNumber(Named.name) : Named.node, OutMissing);
		Entry.File = ToUnreal(Named.file);
		Entry.Node = ToUnreal(Named.node);
		Entry.BoxSize = ToUnreal(Named.box_size);
		Assets.Meshes.Add(Cast<UStaticMesh>(Entry.Asset.Get()));
	}
	for (const auto& [Handle, Name] : Text.materials)
	{
		Assets.Materials.Add(Handle,
			Cast<UMaterialInterface>(Match<UMaterialInterface>(Tables.Materials, Name, Name, OutMissing).Asset.Get()));
	}
	for (const auto& [Handle, Name] : Text.classes)
	{
		Assets.Classes.Add(Handle, GetActorClass(Match<UBlueprint>(Tables.Classes, Name, Name, OutMissing).Asset));
	}
	return Assets;
}

TArray<FString> ListMissing(const FNameTables& Tables)
{
	TArray<FString> Names;
	for (const TArray<FSplinelayNamedAsset>* Table : {&Tables.Meshes, &Tables.Materials, &Tables.Classes})
	{
		for (const FSplinelayNamedAsset& Entry : *Table)
		{
			if (!Entry.Asset || Entry.bWasMissing)
			{
				Names.Add(Entry.Name);
			}
		}
	}
	return Names;
}

/** Gives the asset's entry, or else a new one with its own name. Each name is given once. */
static FSplinelayNamedAsset GiveName(
	const UObject& Asset, const TArray<FSplinelayNamedAsset>& Table, std::set<std::string>& Given)
{
	for (const FSplinelayNamedAsset& Entry : Table)
	{
		const bool bSame = Entry.Asset.Get() == &Asset || GetActorClass(Entry.Asset) == &Asset;
		if (bSame && Given.insert(ToLibrary(Entry.Name)).second)
		{
			return Entry;
		}
	}
	std::string Stem = ToLibrary(Asset.GetName());
	if (Cast<UClass>(&Asset) && Stem.size() > 2 && Stem.compare(Stem.size() - 2, 2, "_C") == 0)
	{
		Stem.resize(Stem.size() - 2);
	}
	std::string Name = Stem;
	const auto IsTaken = [&Name](const FSplinelayNamedAsset& Entry)
	{ return Entry.Asset && ToLibrary(Entry.Name) == Name; };
	for (int32 Number = 2; Table.ContainsByPredicate(IsTaken) || !Given.insert(Name).second; ++Number)
	{
		Name = Stem + "_" + std::to_string(Number);
	}
	FSplinelayNamedAsset Entry;
	Entry.Name = ToUnreal(Name);
	return Entry;
}

host::Mesh FAssetNamer::AddMesh(const FSplinelayMeshSource& Source, TArray<FString>& OutErrors)
{
	host::Status Status;
	host::Mesh Mesh = Assets.AddMesh(Source, ESplinelayTriangles::BoundsOnly, Status);
	if (!Status.ok())
	{
		OutErrors.Add(ToUnreal(Status.message));
	}
	if (Mesh && !Text.find(Mesh))
	{
		const FSplinelayNamedAsset Entry = GiveName(*Source.Mesh, Tables.Meshes, MeshNames);
		host::PresetMesh& Named = Text.meshes.emplace_back();
		Named.mesh = Mesh;
		Named.name = ToLibrary(Entry.Name);
		Named.file = ToLibrary(Entry.File);
		Named.node = ToLibrary(Entry.Node);
		Named.box_size = ToLibrary(Entry.BoxSize);
		Named.scale = ToLibrary(Source.Scale);
		Named.forward = static_cast<SplinelayAxis>(Source.ForwardAxis);
		Named.pivot = static_cast<SplinelayPivot>(Source.Pivot);
	}
	return Mesh;
}

void FAssetNamer::NameClass(SplinelayHandle Class)
{
	if (Class != 0 && Text.classes.count(Class) == 0)
	{
		Text.classes[Class] = ToLibrary(GiveName(*Assets.Find<UClass>(Class), Tables.Classes, ClassNames).Name);
	}
}

void FAssetNamer::NameMaterials()
{
	for (const SplinelayHandle Handle : Assets.GetHandles())
	{
		const UMaterialInterface* Material = Assets.Find<UMaterialInterface>(Handle);
		if (Material && Text.materials.count(Handle) == 0)
		{
			Text.materials[Handle] = ToLibrary(GiveName(*Material, Tables.Materials, MaterialNames).Name);
		}
	}
}
} // namespace Splinelay

// Writes a world's splines and junctions as a scene file. No file is touched until the whole text has been made.
#include "SplinelaySceneFile.h"

#if WITH_EDITOR

#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "SplinelayActor.h"
#include "SplinelayConvert.h"
#include "SplinelayFiles.h"
#include "SplinelayJunctionActor.h"
#include "SplinelayLanding.h"
#include "SplinelayObjFile.h"
#include "SplinelayPresetExtras.h"
#include "SplinelayPresetFile.h"
#include "SplinelayRoadSubsystem.h"
#include "SplinelaySceneActor.h"
#include "SplinelaySceneGround.h"
#include "SplinelaySettings.h"
#include "SplinelaySideFiles.h"
#include "SplinelayState.h"

#include <algorithm>
#include <map>
#include <set>

namespace Splinelay
{
/** The order is the same in every run. An actor that a row has placed is left to that row. */
template <typename ActorType> static std::vector<ActorType*> ListForExport(UWorld& World)
{
	std::map<std::pair<std::string, std::string>, ActorType*> Sorted;
	for (TActorIterator<ActorType> It(&World); It; ++It)
	{
		ActorType* Actor = *It;
		if (!Cast<ASplinelayActor>(Actor->GetParentActor()))
		{
			Sorted[{ToLibrary(Actor->GetActorNameOrLabel()), ToLibrary(Actor->GetPathName())}] = Actor;
		}
	}
	std::vector<ActorType*> Actors;
	Actors.reserve(Sorted.size());
	for (const auto& Entry : Sorted)
	{
		Actors.push_back(Entry.second);
	}
	return Actors;
}

static std::string TakeFreeName(const std::string& Wanted, std::set<std::string>& Taken)
{
	std::string Name = Wanted;
	for (int32 Number = 2; !Taken.insert(Name).second; ++Number)
	{
		Name = Wanted + "_" + std::to_string(Number);
	}
	return Name;
}

/** Leaves in Shared the preset's zones or channels that the actor still has, and in the input's list those of the
 * actor that differ from them. */
template <typename EntryType>
static void SplitByName(std::vector<EntryType> host::Input::*List, host::Input& Shared, host::Input& Own)
{
	const auto Hash = [List](const EntryType& Entry)
	{
		host::Input Alone;
		(Alone.*List).push_back(Entry);
		return Alone.hash();
	};
	std::vector<EntryType> Kept;
	for (const EntryType& Entry : Shared.*List)
	{
		const auto Namesake = std::find_if((Own.*List).begin(), (Own.*List).end(),
			[&Entry](const EntryType& Other) { return Other.name == Entry.name; });
		if (Namesake == (Own.*List).end())
		{
			continue;
		}
		Kept.push_back(Entry);
		if (Hash(*Namesake) == Hash(Entry))
		{
			(Own.*List).erase(Namesake);
		}
	}
	Shared.*List = MoveTemp(Kept);
}

/** Gives a passing preset the actor's whole look, with the zones, the channels and the names of the actor's preset. */
static void CopyLookOf(const ASplinelayActor& Actor, USplinelayPreset& Out)
{
	const USplinelayPreset& Linked = Actor.Preset ? *Actor.Preset : *GetDefault<USplinelayPreset>();
	Out.Mode = Linked.Mode;
	Out.Orientation = Linked.Orientation;
	Out.Priority = Linked.Priority;
	Out.Zones = Linked.Zones;
	Out.Channels = Linked.Channels;
	Out.NamedMeshes = Linked.NamedMeshes;
	Out.NamedMaterials = Linked.NamedMaterials;
	Out.NamedClasses = Linked.NamedClasses;
	Out.FileExtras = Linked.FileExtras;
	Out.SceneFile = Linked.SceneFile.IsEmpty() ? Linked.File.FilePath : Linked.SceneFile;
	Out.Lofts = Actor.Lofts;
	Out.MeshLayers = Actor.MeshLayers;
	Out.ActorRows = Actor.ActorRows;
	Out.Fills = Actor.Fills;
	Out.Clearing = Actor.Clearing;
	Out.Land = Actor.Land;
	Out.Modifiers = Actor.Modifiers;
}
} // namespace Splinelay

class FSplinelaySceneExport
{
public:
	FSplinelaySceneExport(UWorld& InWorld, const FString& InFile)
		: World(InWorld), File(InFile), SideFiles(InFile), Look(*NewObject<USplinelayPreset>(&InWorld))
	{
	}

	FSplinelaySceneResult Run()
	{
		using namespace Splinelay;

		Splines = ListForExport<ASplinelayActor>(World);
		std::stable_sort(Splines.begin(), Splines.end(),
			[](const ASplinelayActor* A, const ASplinelayActor* B) { return A->Order < B->Order; });
		if (!IsToml(ToLibrary(File)))
		{
			Errors.Add(FString::Printf(TEXT("Not exported: a scene's name ends in .toml, and %s does not."), *File));
		}
		else if (Splines.empty())
		{
			Errors.Add(TEXT("Not exported: the level has no loaded Splinelay actor."));
		}
		else
		{
			Gather();
		}
		if (Errors.IsEmpty())
		{
			host::Status Status;
			const std::string Text = Scene.write(FSplinelayRuntimeModule::Get().GetLibraryWorld(), Status);
			Result.bSucceeded = Check(Status, TEXT("the scene")) && SideFiles.SaveWithScene(Text, Errors);
		}
		if (!Result.bSucceeded)
		{
			Result.Messages = Errors;
			Result.Actors.Reset();
		}
		return Result;
	}

private:
	void Gather()
	{
		using namespace Splinelay;

		const host::Preset Kept = ReadSceneActors();
		std::set<std::string> Taken;
		for (ASplinelayActor* Actor : Splines)
		{
			// An actor that was only loaded may not have caught up with its preset.
			Actor->Prepare();
			Names[ToLibrary(Actor->UniqueName)] = TakeFreeName(ToLibrary(Actor->GetActorNameOrLabel()), Taken);
		}
		TArray<FSplinelayNamedAsset> NoClasses;
		FAssetNamer Namer({NamedMeshes, NamedMaterials, NoClasses}, Scene.assets);
		for (ASplinelayActor* Actor : Splines)
		{
			AddSpline(*Actor, Namer);
			Result.Actors.Add(Actor);
		}
		for (ASplinelayJunctionActor* Actor : ListForExport<ASplinelayJunctionActor>(World))
		{
			host::Junction& Junction = Scene.network.junctions.emplace_back();
			Give(Actor->Junction, Junction, Namer.Assets);
			Junction.mesh = Namer.NameMesh(Actor->Junction, Errors);
			Junction.near_point = ToLibrary(Actor->GetRootComponent()->GetComponentTransform().GetLocation());
			Result.Actors.Add(Actor);
		}
		if (const USplinelayRoadSubsystem* Roads = World.GetSubsystem<USplinelayRoadSubsystem>())
		{
			Scene.network.traffic = static_cast<SplinelayTraffic>(Roads->GetTraffic());
		}
		Namer.NameMaterials();
		GiveFiles(Scene.assets, Namer.Assets);

		Scene.assets.extras = Kept.extras;
		for (const host::PresetMesh& Named : Kept.meshes)
		{
			const auto IsNamesake = [&Named](const host::PresetMesh& Other) { return Other.name == Named.name; };
			if (std::none_of(Scene.assets.meshes.begin(), Scene.assets.meshes.end(), IsNamesake))
			{
				Scene.assets.meshes.push_back(Named);
			}
		}
		AddGround();
	}

	bool Check(const splinelay::host::Status& Status, const FString& Subject)
	{
		if (!Status.ok())
		{
			Refuse(Subject, Splinelay::ToUnreal(Status.message));
		}
		return Status.ok();
	}

	void Refuse(const FString& Subject, const FString& Reason)
	{
		const FString Error = TEXT("Not exported: ") + Subject + TEXT(": ") + Reason;
		if (!Errors.Contains(Error))
		{
			Errors.Add(Error);
		}
	}

	/** Takes the ground and the carried keys, and gives the meshes and the looks. Of two scenes the first wins. */
	splinelay::host::Preset ReadSceneActors()
	{
		using namespace Splinelay;

		host::Preset Assets;
		for (ASplinelaySceneActor* Actor : ListForExport<ASplinelaySceneActor>(World))
		{
			TArray<FSplinelayNamedAsset> NoClasses;
			for (const FString& Name : ListMissing({Actor->NamedMeshes, Actor->NamedMaterials, NoClasses}))
			{
				Refuse(Actor->GetActorNameOrLabel(),
					Name + TEXT(" had no asset. Give its overrides and junctions one, and delete its entry."));
			}
			NamedMaterials.Append(Actor->NamedMaterials);
			for (FSplinelayNamedAsset Entry : Actor->NamedMeshes)
			{
				std::string Path = ToLibrary(Entry.File);
				MovePath(Path, Actor->File, File);
				Entry.File = ToUnreal(Path);
				NamedMeshes.Add(Entry);
			}

			host::Status Status;
			host::SceneFile Kept = host::SceneFile::read(
				FSplinelayRuntimeModule::Get().GetLibraryWorld(), ToLibrary(Actor->KeptText), "", Status);
			Check(Status, Actor->GetActorNameOrLabel());
			MovePaths(Kept.assets, Actor->File, File);
			Assets.meshes.insert(Assets.meshes.end(), Kept.assets.meshes.begin(), Kept.assets.meshes.end());
			Assets.extras.insert(Kept.assets.extras.begin(), Kept.assets.extras.end());
			Scene.carried = Scene.carried.empty() ? Kept.carried : Scene.carried;
			if (Kept.ground && !Scene.ground)
			{
				MovePath(Kept.ground->file, Actor->File, File);
				MovePath(Kept.ground->heightmap, Actor->File, File);
				Scene.ground = Kept.ground;
			}
		}
		return Assets;
	}

	void AddSpline(ASplinelayActor& Actor, Splinelay::FAssetNamer& Namer)
	{
		using namespace Splinelay;

		FSplinelayInput Read = Actor.State->ReadInput(Actor, ESplinelayPurpose::Components);
		if (!Read.Error.IsEmpty())
		{
			Refuse(Actor.GetActorNameOrLabel(), Read.Error);
			return;
		}
		host::SceneSpline& Spline = Scene.splines.emplace_back();
		host::Input& Input = Spline.input = MoveTemp(Read.Input);
		host::PointIds(Actor.State->Host.point_ids()).assign(Input.points);
		for (host::Point& Point : Input.points)
		{
			// A file leaves the default out.
			Point.up = ToUnreal(Point.up) == FVector(0.0, 0.0, 1.0) ? SplinelayVec3{} : Point.up;
		}
		Input.name = Names[Input.name];
		for (std::optional<host::Attachment>* End : {&Input.start_on, &Input.end_on})
		{
			if (End->has_value() && !Rename((*End)->spline))
			{
				Result.Messages.Add(Actor.GetActorNameOrLabel() +
					TEXT(": an end is written free, because its target is deleted or not loaded."));
				End->reset();
			}
		}
		Input.overrides.clear();
		for (const FSplinelayOverride& From : Actor.Overrides)
		{
			host::Override& Override = Input.overrides.emplace_back();
			Give(From, Override, Namer.Assets);
			Override.mesh = Namer.NameMesh(From, Errors);
		}
		Spline.extras = UnpackExtras(Actor.FileExtras);
		Spline.preset = AddPreset(Actor, Input);
	}

	/** Turns a unique name into the name in the file, and returns whether its actor is exported. */
	bool Rename(std::string& Name) const
	{
		const auto Found = Names.find(Name);
		Name = Found != Names.end() ? Found->second : Name;
		return Found != Names.end();
	}

	/** Actors that look alike share a preset. One that makes nothing has none. */
	std::optional<size_t> AddPreset(const ASplinelayActor& Actor, splinelay::host::Input& Input)
	{
		using namespace Splinelay;

		CopyLookOf(Actor, Look);
		for (const FString& Name : ListMissing(GetTables(Look)))
		{
			Refuse(Actor.Preset->GetName(),
				Name + TEXT(" has no asset. Choose one and press Open File, or delete its entry."));
		}
		host::Preset Preset;
		FAssetNamer Namer(GetTables(Look), Preset);
		DescribePreset(Look, Namer, Preset, Errors);
		MovePaths(Preset, Look.SceneFile, File);
		GiveFiles(Preset, Namer.Assets);
		SplitByName(&host::Input::zones, Preset.input, Input);
		SplitByName(&host::Input::channels, Preset.input, Input);
		for (size_t Index = 0; Index < Input.fills.size(); ++Index)
		{
			for (std::string& Hole : Preset.input.fills[Index].holes.list = Input.fills[Index].holes.list)
			{
				if (!Rename(Hole))
				{
					Result.Messages.Add(Actor.GetActorNameOrLabel() +
						TEXT(": one of its holes has no target that is loaded, and so cuts nothing."));
				}
			}
		}

		host::Status Status;
		const std::string Text = Preset.write(Status);
		if (!Check(Status, Actor.GetActorNameOrLabel()) || Text == host::Preset().write(Status))
		{
			return std::nullopt;
		}
		const auto [Place, bIsNew] = PresetPlaces.try_emplace(Text, Scene.presets.size());
		if (bIsNew)
		{
			std::string Name = Actor.Preset ? ToLibrary(Actor.Preset->GetName()) : Input.name;
			Name.erase(0, Name.rfind("DA_", 0) == 0 && Name.size() > 3 ? 3 : 0);
			Scene.presets.push_back({TakeFreeName(Name, PresetNames), MoveTemp(Preset)});
		}
		return Place->second;
	}

	/** Has each mesh that came with no file written beside the scene. */
	void GiveFiles(splinelay::host::Preset& Preset, const FSplinelayAssets& Assets)
	{
		using namespace Splinelay;

		for (host::PresetMesh& Named : Preset.meshes)
		{
			if (Named.file.empty() && ToUnreal(Named.box_size).IsZero())
			{
				const UStaticMesh* Mesh = Assets.Find<UStaticMesh>(Named.mesh.handle());
				std::string& Path = MeshFiles[Mesh];
				if (Path.empty())
				{
					Path = SideFiles.Add(ToLibrary(Mesh->GetName()), ".obj", WriteObj(*Mesh, Result.Messages));
				}
				Named.file = Path;
				Named.node.clear();
			}
		}
	}

	/** The Landscape wins over an imported scene's ground, because it may have been sculpted since. */
	void AddGround()
	{
		using namespace Splinelay;

		const auto NeedsGround = [](const ASplinelayActor* Actor)
		{ return ReadsBaseGround(*Actor) || LandsOnTerrain(*Actor); };
		if (std::none_of(Splines.begin(), Splines.end(), NeedsGround))
		{
			return;
		}
		if (const std::unique_ptr<ISplinelayTerrain> Terrain = ReadTerrain(World))
		{
			host::SceneGround& Ground = Scene.ground ? *Scene.ground : Scene.ground.emplace();
			Ground.heightmap = SideFiles.Add("landscape", ".r16", WriteHeightmap(*Terrain, Ground, Result.Messages));
		}
		else if (!Scene.ground)
		{
			Result.Messages.Add(TEXT("Some actors need a ground, and only one Landscape can be exported as that. Add a "
									 "[ground] to the scene."));
		}
	}

	UWorld& World;
	FString File;
	FSplinelaySideFiles SideFiles;
	/** It holds each actor's look in turn. Nothing refers to it, so it is never saved. */
	USplinelayPreset& Look;
	std::vector<ASplinelayActor*> Splines;
	/** This has each spline's name in the file, by its unique name. */
	std::map<std::string, std::string> Names;
	/** These are the scene actors' tables, for the overrides and the junctions. */
	TArray<FSplinelayNamedAsset> NamedMeshes;
	TArray<FSplinelayNamedAsset> NamedMaterials;
	/** This has each preset's place in the scene, by its text. */
	std::map<std::string, size_t> PresetPlaces;
	std::set<std::string> PresetNames;
	std::map<const UStaticMesh*, std::string> MeshFiles;
	splinelay::host::SceneFile Scene;
	TArray<FString> Errors;
	FSplinelaySceneResult Result;
};

FSplinelaySceneResult Splinelay::ExportScene(UWorld& World, const FString& File)
{
	return FSplinelaySceneExport(World, File).Run();
}

#endif

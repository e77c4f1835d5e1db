#include "SplinelayEditorLibrary.h"

#include "AssetRegistry/AssetRegistryModule.h"
#include "AssetToolsModule.h"
#include "Editor.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "IAssetTools.h"
#include "Misc/ITransaction.h"
#include "Misc/PackageName.h"
#include "Modules/ModuleManager.h"
#include "ObjectTools.h"
#include "ScopedTransaction.h"
#include "SplinelayActor.h"
#include "SplinelayBaker.h"
#include "SplinelayLog.h"
#include "SplinelayPreset.h"
#include "SplinelayStaticMesh.h"
#include "UObject/Package.h"
#include "UObject/UObjectHash.h"

#define LOCTEXT_NAMESPACE "Splinelay"

namespace Splinelay
{
/** Gives the reason if no asset can have this package. */
static FString CheckPackageName(const FString& Package)
{
	FText Reason;
	return FPackageName::IsValidLongPackageName(Package, false, &Reason)
		? FString()
		: FString::Printf(TEXT("Cannot make %s: %s"), *Package, *Reason.ToString());
}

/** Gives a package that is not taken, or nothing after a warning. */
static FString ChoosePackage(const FString& Name, const FString& Folder, const TCHAR* Prefix)
{
	const FString Wanted = Folder / (Prefix + ObjectTools::SanitizeObjectName(Name));
	const FString Error = CheckPackageName(Wanted);
	if (!Error.IsEmpty())
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s"), *Error);
		return FString();
	}
	FString PackageName;
	FString AssetName;
	FModuleManager::LoadModuleChecked<FAssetToolsModule>(TEXT("AssetTools"))
		.Get()
		.CreateUniqueAssetName(Wanted, FString(), PackageName, AssetName);
	return PackageName;
}

/** An undo leaves the asset whole: it is made and filled outside the transaction. */
template <typename AssetType, typename FillType>
static AssetType* CreateAsset(const FString& Package, const FillType& Fill)
{
	const TGuardValue<ITransaction*> Unrecorded(GUndo, nullptr);
	AssetType* Asset = NewObject<AssetType>(CreatePackage(*Package), FName(*FPackageName::GetShortName(Package)),
		RF_Public | RF_Standalone | RF_Transactional);
	Fill(*Asset);
	Asset->MarkPackageDirty();
	FAssetRegistryModule::AssetCreated(Asset);
	UE_LOG(LogSplinelay, Log, TEXT("Made %s"), *Asset->GetPathName());
	return Asset;
}

static UStaticMesh* MakeBakedMesh(const FString& Package, const FSplinelayMeshAsset& Content, FString& OutError)
{
	OutError = CheckPackageName(Package);
	if (!OutError.IsEmpty())
	{
		return nullptr;
	}
	const FString Path = Package + TEXT(".") + FPackageName::GetShortName(Package);
	UObject* Found = LoadObject<UObject>(nullptr, *Path, nullptr, LOAD_NoWarn);
	if (!Found && !FPackageName::DoesPackageExist(Package))
	{
		return CreateAsset<UStaticMesh>(Package, [&Content](UStaticMesh& New) { FillStaticMesh(New, Content); });
	}
	UStaticMesh* Mesh = Cast<UStaticMesh>(Found);
	if (!Mesh)
	{
		OutError = FString::Printf(TEXT("%s is in the way: it is no static mesh, or cannot be loaded."), *Package);
	}
	else if (!HoldsContent(*Mesh, Content.Hash))
	{
		// Its triangles and its collision are objects of their own, which an undo must restore too.
		TArray<UObject*> Parts;
		GetObjectsWithOuter(Mesh, Parts);
		for (UObject* Part : Parts)
		{
			Part->Modify(true);
		}
		Mesh->Modify(true);
		Mesh->PreEditChange(nullptr);
		FillStaticMesh(*Mesh, Content);
	}
	return Mesh;
}

static FSplinelaySceneResult LogMessages(FSplinelaySceneResult Result)
{
	for (const FString& Message : Result.Messages)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s"), *Message);
	}
	return Result;
}

static UWorld& GetEditorWorld()
{
	return *GEditor->GetEditorWorldContext(/*bEnsureIsGWorld=*/false).World();
}
} // namespace Splinelay

bool USplinelayEditorLibrary::BakeInPlace(ASplinelayActor* Actor)
{
	const FScopedTransaction Transaction(LOCTEXT("Bake", "Bake Splinelay in Place"));
	return Actor &&
		FSplinelayBaker::Bake(*Actor,
			[](const FString& Package, const FSplinelayMeshAsset& Content, FString& OutError)
			{ return Splinelay::MakeBakedMesh(Package, Content, OutError); });
}

bool USplinelayEditorLibrary::Unbake(ASplinelayActor* Actor)
{
	const FScopedTransaction Transaction(LOCTEXT("Unbake", "Unbake Splinelay"));
	return Actor && FSplinelayBaker::Unbake(*Actor);
}

UStaticMesh* USplinelayEditorLibrary::MergeToStaticMesh(ASplinelayActor* Actor, const FString& Folder)
{
	if (!Actor)
	{
		return nullptr;
	}
	FSplinelayMeshAsset Content;
	Content.LODs = Actor->BakeMergedMesh();
	if (Content.LODs.IsEmpty())
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: there is nothing to merge."), *Actor->GetActorNameOrLabel());
		return nullptr;
	}
	const FString Package = Splinelay::ChoosePackage(Actor->GetActorNameOrLabel(), Folder, TEXT("SM_"));
	const auto Fill = [&Content](UStaticMesh& Mesh) { Splinelay::FillStaticMesh(Mesh, Content); };
	return Package.IsEmpty() ? nullptr : Splinelay::CreateAsset<UStaticMesh>(Package, Fill);
}

USplinelayPreset* USplinelayEditorLibrary::CreatePreset(ASplinelayActor* Actor, const FString& Folder)
{
	const FString Package =
		Actor ? Splinelay::ChoosePackage(Actor->GetActorNameOrLabel(), Folder, TEXT("DA_")) : FString();
	if (!Actor || Package.IsEmpty())
	{
		return nullptr;
	}
	const FScopedTransaction Transaction(LOCTEXT("CreatePreset", "Create Splinelay Preset"));
	Actor->Modify(true);
	return Splinelay::CreateAsset<USplinelayPreset>(Package,
		[Actor](USplinelayPreset& Preset)
		{
			Actor->Preset = &Preset;
			Actor->SaveToPreset();
		});
}

FSplinelaySceneResult USplinelayEditorLibrary::ImportScene(const FString& File, const FString& Folder)
{
	using namespace Splinelay;

	if (const FString Error = CheckPackageName(Folder / TEXT("DA_Preset")); !Error.IsEmpty())
	{
		FSplinelaySceneResult Refusal;
		Refusal.Messages.Add(Error);
		return LogMessages(Refusal);
	}
	const FScopedTransaction Transaction(LOCTEXT("ImportScene", "Import Splinelay Scene"));
	return LogMessages(Splinelay::ImportScene(GetEditorWorld(), File,
		[&Folder](const FString& Name, const TFunctionRef<void(USplinelayPreset&)>& Fill)
		{ return CreateAsset<USplinelayPreset>(ChoosePackage(Name, Folder, TEXT("DA_")), Fill); }));
}

FSplinelaySceneResult USplinelayEditorLibrary::ExportScene(const FString& File)
{
	return Splinelay::LogMessages(Splinelay::ExportScene(Splinelay::GetEditorWorld(), File));
}

#undef LOCTEXT_NAMESPACE

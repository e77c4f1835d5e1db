#include "SplinelayEditorLibrary.h"

#include "AssetRegistry/AssetRegistryModule.h"
#include "AssetToolsModule.h"
#include "Engine/StaticMesh.h"
#include "IAssetTools.h"
#include "Misc/PackageName.h"
#include "Modules/ModuleManager.h"
#include "ObjectTools.h"
#include "SplinelayActor.h"
#include "SplinelayLog.h"
#include "SplinelayPreset.h"
#include "SplinelayStaticMesh.h"
#include "UObject/Package.h"

namespace Splinelay
{
template <typename AssetType>
static AssetType* CreateAsset(const ASplinelayActor& Actor, const FString& Folder, const TCHAR* Prefix)
{
	const FString Wanted = Folder / (Prefix + ObjectTools::SanitizeObjectName(Actor.GetActorNameOrLabel()));
	FText Reason;
	if (!FPackageName::IsValidLongPackageName(Wanted, false, &Reason))
	{
		UE_LOG(LogSplinelay, Warning, TEXT("Cannot make %s: %s"), *Wanted, *Reason.ToString());
		return nullptr;
	}
	FString PackageName;
	FString AssetName;
	FModuleManager::LoadModuleChecked<FAssetToolsModule>(TEXT("AssetTools"))
		.Get()
		.CreateUniqueAssetName(Wanted, FString(), PackageName, AssetName);
	return NewObject<AssetType>(
		CreatePackage(*PackageName), FName(*AssetName), RF_Public | RF_Standalone | RF_Transactional);
}

static void Announce(UObject& Asset)
{
	Asset.MarkPackageDirty();
	FAssetRegistryModule::AssetCreated(&Asset);
	UE_LOG(LogSplinelay, Log, TEXT("Made %s"), *Asset.GetPathName());
}
} // namespace Splinelay

UStaticMesh* USplinelayEditorLibrary::MergeToStaticMesh(ASplinelayActor* Actor, const FString& Folder)
{
	if (!Actor)
	{
		return nullptr;
	}
	const TArray<FSplinelayMeshLOD> LODs = Actor->BakeMergedMesh();
	if (LODs.IsEmpty())
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: there is nothing to merge."), *Actor->GetActorNameOrLabel());
		return nullptr;
	}
	UStaticMesh* Mesh = Splinelay::CreateAsset<UStaticMesh>(*Actor, Folder, TEXT("SM_"));
	if (Mesh)
	{
		Splinelay::FillStaticMesh(*Mesh, LODs);
		Splinelay::Announce(*Mesh);
	}
	return Mesh;
}

USplinelayPreset* USplinelayEditorLibrary::CreatePreset(ASplinelayActor* Actor, const FString& Folder)
{
	USplinelayPreset* Preset = Actor ? Splinelay::CreateAsset<USplinelayPreset>(*Actor, Folder, TEXT("DA_")) : nullptr;
	if (Preset)
	{
		Actor->Modify(true);
		Actor->Preset = Preset;
		Actor->SaveToPreset();
		Splinelay::Announce(*Preset);
	}
	return Preset;
}

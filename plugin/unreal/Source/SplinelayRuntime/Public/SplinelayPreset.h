#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "SplinelayFill.h"
#include "SplinelayLayer.h"
#include "SplinelayLoft.h"
#include "SplinelayShapeStep.h"
#include "UObject/SoftObjectPath.h"
#include "SplinelayPreset.generated.h"

/** The asset that a name in a preset's file stands for. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayNamedAsset
{
	GENERATED_BODY()

	/** As the file writes it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Asset")
	FString Name;

	/** A static mesh, a material, or an actor Blueprint. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Asset")
	TObjectPtr<UObject> Asset = nullptr;

	/** Where the splinelay command finds a mesh, from the preset file's folder. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Asset")
	FString File;

	/** Its node or object in that file. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Asset")
	FString Node;

	/** The box that the file has in place of a mesh file. */
	UPROPERTY()
	FVector BoxSize = FVector::ZeroVector;

	/** It had no asset when the file was read, so the settings that use it are empty. */
	UPROPERTY()
	bool bWasMissing = false;
};

/** A look, such as a road or a fence, that any Splinelay actor can follow. */
UCLASS(BlueprintType)
class SPLINELAYRUNTIME_API USplinelayPreset : public UDataAsset
{
	GENERATED_BODY()

public:
	// generated: settings
	// Generated from settings/declared by settings/generate. Don't edit it.
	// clang-format off
	/** Lets each layer choose whether its pieces bend, or forces one mode on all layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelaySplineMode Mode = ESplinelaySplineMode::PerLayer;

	/** Which way is up along the spline, before the points' roll. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayOrientation Orientation = ESplinelayOrientation::Upright;

	/** The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	int32 Priority = 0;
	// clang-format on
	// end generated

	/** Each sweeps a profile along the spline. They are built before the layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayLoft> Lofts;

	/** The mesh configurations. Each lays one mesh along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayLayer> MeshLayers;

	/** Each places actors of one class along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayActorRow> ActorRows;

	/** Each fills the inside of a closed spline with a surface, rows or a scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayFill> Fills;

	/** The zones that the layers name. Each actor says where they are, unless a rule finds them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayZone> Zones;

	/** The channels that the layers name. An actor may give them keys of its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayChannel> Channels;

	/** The corridor that the actor keeps free. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayClearing Clearing;

	/** How the path follows the ground, and how the Landscape is shaped to meet it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayLand Land;

	/** Steps such as Round and Bank, which each rebuild runs on the path. The spline's points stay as they are. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Kind"))
	TArray<FSplinelayShapeStep> Modifiers;

	/** The preset as TOML, for the splinelay command and other engines. A relative path starts at the project's folder.
	 */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay File",
		meta = (FilePathFilter = "Presets and Dagor classes|*.toml;*.blk", RelativeToGameDir))
	FFilePath File;

	/** The file's meshes. Open File fills this in from the assets of the same names. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay File", meta = (TitleProperty = "Name"))
	TArray<FSplinelayNamedAsset> NamedMeshes;

	/** The file's materials. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay File", meta = (TitleProperty = "Name"))
	TArray<FSplinelayNamedAsset> NamedMaterials;

	/** The file's actor classes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay File", meta = (TitleProperty = "Name"))
	TArray<FSplinelayNamedAsset> NamedClasses;

	/** Keys and values in turn: what the file says that no setting here holds, for the next save. */
	UPROPERTY()
	TArray<FString> FileExtras;

	/** The scene that it was imported from, at whose folder its paths start until File is opened. */
	UPROPERTY()
	FString SceneFile;

	/** The preset as that scene had it. */
	UPROPERTY()
	FString SceneText;

	/** What went wrong in the last Open File or Save To File. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Transient, Category = "Splinelay File")
	TArray<FString> Warnings;

	/** Replaces the settings with those of File, or without one those that were imported. After an error they stay. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay File")
	void OpenFile();

	/** Replaces File with the settings. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay File")
	void SaveToFile();

	virtual void Serialize(FArchive& Archive) override;
#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
#endif
};

/** A preset as an actor last saw it. Where the actor differs from this, it overrides the preset. */
USTRUCT()
struct SPLINELAYRUNTIME_API FSplinelayInherited
{
	GENERATED_BODY()

	UPROPERTY()
	ESplinelaySplineMode Mode = ESplinelaySplineMode::PerLayer;

	UPROPERTY()
	ESplinelayOrientation Orientation = ESplinelayOrientation::Upright;

	UPROPERTY()
	TArray<FSplinelayLoft> Lofts;

	UPROPERTY()
	TArray<FSplinelayLayer> MeshLayers;

	UPROPERTY()
	TArray<FSplinelayActorRow> ActorRows;

	UPROPERTY()
	TArray<FSplinelayFill> Fills;

	UPROPERTY()
	TArray<FSplinelayZone> Zones;

	UPROPERTY()
	TArray<FSplinelayChannel> Channels;

	UPROPERTY()
	FSplinelayClearing Clearing;

	UPROPERTY()
	int32 Priority = 0;

	UPROPERTY()
	FSplinelayLand Land;

	UPROPERTY()
	TArray<FSplinelayShapeStep> Modifiers;
};

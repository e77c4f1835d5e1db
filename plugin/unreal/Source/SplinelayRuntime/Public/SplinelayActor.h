#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayLayer.h"
#include "SplinelayMeshSection.h"
#include "Templates/PimplPtr.h"
#include "SplinelayActor.generated.h"

class USplineComponent;
class USplinelayPreset;
struct FSplinelayState;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FSplinelayRebuiltSignature);

/** Lays meshes and actors along its spline. A rebuild touches only the components that an edit changed. */
UCLASS(Blueprintable)
class SPLINELAYRUNTIME_API ASplinelayActor : public AActor
{
	GENERATED_BODY()

public:
	ASplinelayActor();

	/** The path. Everything that is made attaches to it. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Spline")
	TObjectPtr<USplineComponent> Spline;

	/** Leaves the mode to each layer, or forces one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayMode Mode = ESplinelayMode::PerLayer;

	/** Joins the last point to the first. It follows the spline's Closed Loop, and sets it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bLoop = false;

	/** Of the spline and all that is made. Choose Movable to change the spline often in play. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Static;

	/** On, scaling the actor stretches the whole structure. Off, a longer actor gets more pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bScaleWithActor = true;

	/** Curve layers become a few baked chunks, in place of one spline mesh component for each piece. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bBakeCurves = false;

	/** The mesh configurations. Each lays one mesh along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayLayer> MeshLayers;

	/** Each places actors of one class along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayActorRow> ActorRows;

	/** How pieces turn about the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayOrientation Orientation = ESplinelayOrientation::Upright;

	/** How lengths along the spline are measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayDistance DistanceMode = ESplinelayDistance::Exact;

	/** Changes every layer's random values. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** Off, play starts with the saved components, and queries have no answer until the first Rebuild. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bRebuildOnBeginPlay = true;

	/** What went wrong in the last rebuild. After an error, the last good result stays. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Splinelay")
	TArray<FString> Warnings;

	/** The id of each spline point, for stations. A point keeps its id as others come and go. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, AdvancedDisplay, Category = "Splinelay")
	TArray<int64> PointIds;

	/** What Apply Preset reads and Save To Preset writes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Tools")
	TObjectPtr<USplinelayPreset> Preset;

	/** The actor whose spline Copy Source Spline takes. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Splinelay Tools")
	TSoftObjectPtr<AActor> SplineSource;

	/** Called after each rebuild, also one that failed. */
	UPROPERTY(BlueprintAssignable, Category = "Splinelay")
	FSplinelayRebuiltSignature OnRebuilt;

	/** Brings the components up to date now. False after an error, which Warnings explains. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	bool Rebuild();

	/** Rebuilds on the task system, and applies the result in a later frame. A newer call replaces one that waits. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	void RebuildAsync();

	/** Reads the meshes again and sets every component again, as after a reimport. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void RefreshAll();

	/** Replaces the mode, orientation, layers and actor rows with those of Preset. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void ApplyPreset();

	/** Replaces what Preset holds with this actor's mode, orientation, layers and actor rows. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void SaveToPreset();

	/** Copies the first spline of Spline Source. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void CopySourceSpline();

	/** Replaces the points with another spline's, at the same places in the world. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	void CopySpline(const USplineComponent* Source);

	/** Whether the result of Rebuild Async is still to come. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	bool IsRebuilding() const;

	/** The spline's length, as the pieces measure it. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	double GetLength() const;

	/** The place, frame and point scale that a piece would have at a distance, in the world. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	FTransform GetTransformAtDistance(double Distance) const;

	/** The distance along the spline of the place nearest to a location in the world. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	double FindNearestDistance(const FVector& WorldLocation) const;

	/** How many pieces a layer has, without the hidden ones. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	int32 GetPieceCount(int32 LayerIndex) const;

	/** The actors of a row, in order along the spline. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	TArray<AActor*> GetRowActors(int32 RowIndex) const;

	/** All layers as triangles, relative to the spline. Empty if there are none, or after an error, which is logged. */
	TArray<FSplinelayMeshLOD> BakeMergedMesh();

	virtual void OnConstruction(const FTransform& Transform) override;
#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
	virtual void PostEditMove(bool bFinished) override;
#endif

protected:
	virtual void BeginPlay() override;

private:
	FSplinelayState& Prepare();
	void SyncSplineComponent();
	void SavePointIds();
	bool Poll();
	void Report();

	UPROPERTY()
	TArray<FVector> PointIdPositions;

	UPROPERTY()
	int64 NextPointId = 1;

	/** These two tell whether the actor's setting or the spline component's was edited. */
	UPROPERTY()
	bool bSyncedLoop = false;

	UPROPERTY()
	TEnumAsByte<EComponentMobility::Type> SyncedMobility = EComponentMobility::Static;

	/** A cache: it can always be made again from the properties and the components. */
	TPimplPtr<FSplinelayState> State;
	bool bDragging = false;
};

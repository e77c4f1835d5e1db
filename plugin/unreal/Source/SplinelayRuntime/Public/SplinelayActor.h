#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayAttachment.h"
#include "SplinelayBakeSettings.h"
#include "SplinelayMeshSection.h"
#include "SplinelayPathSample.h"
#include "SplinelayPointSettings.h"
#include "SplinelayPreset.h"
#include "SplinelaySavedBase.h"
#include "SplinelayShapeStep.h"
#include "Templates/PimplPtr.h"
#include "SplinelayActor.generated.h"

class USplineComponent;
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

	// generated: settings
	// Generated from settings/declared by settings/generate. Don't edit it.
	// clang-format off
	/** Lets each layer choose whether its pieces bend, or forces one mode on all layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelaySplineMode Mode = ESplinelaySplineMode::PerLayer;

	/** Which way is up along the spline, before the points' roll. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayOrientation Orientation = ESplinelayOrientation::Upright;

	/** How lengths along the spline are measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayDistanceMode DistanceMode = ESplinelayDistanceMode::Exact;

	/** The seed of the random values in all the spline's layers, lofts and rows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay",
		meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** The spline's corridor, which is the strip that it keeps free, opens gaps in splines of a lower priority. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	int32 Priority = 0;

	/** This spline can use the splines of a lower order as its ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	int32 Order = 0;
	// clang-format on
	// end generated

	/** Joins the last point to the first. It follows the spline's Closed Loop, and sets it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bLoop = false;

	/** Of the spline and all that is made. Choose Movable to change the spline often in play. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Static;

	/** On, scaling the actor stretches the whole structure. Off, a longer actor gets more pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bScaleWithActor = true;

	/** Lengths are measured as if the spline were scaled by this. At 2 there are twice as many pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Splinelay", meta = (AllowPreserveRatio))
	FVector DistanceScale = FVector::OneVector;

	/** How roll and scale are blended from one point to the next. Hermite is what the editor draws. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Splinelay")
	ESplinelayBlend Blend = ESplinelayBlend::Hermite;

	/** Points without tangents of their own get a scene file's automatic ones, in place of Unreal's. A Curve Clamped
	 * point is then a scene's smooth one, at which the pieces leave the line that the editor draws. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Splinelay")
	bool bSceneTangents = false;

	/** Curve layers become a few baked chunks, in place of one spline mesh component for each piece. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bBakeCurves = false;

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

	/** Other closed Splinelay actors, whose insides the fills leave out. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayHole> Holes;

	/** Named stretches of the spline, which layers, lofts and rows keep to or avoid. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayZone> Zones;

	/** Named numbers along the spline, which drive offsets, scales and custom data. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayChannel> Channels;

	/** Changes to single pieces. With Edit Pieces, dragging a piece adds one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	TArray<FSplinelayOverride> Overrides;

	/** The corridor that the actor keeps free. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayClearing Clearing;

	/** Whether it is a road, how its path follows the ground, and how the Landscape is shaped to meet it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayLand Land;

	/** Holds the path's start on another Splinelay actor. The spline's first point stays where it is. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayAttachment StartOn;

	/** Holds the path's end on another Splinelay actor. The spline's last point stays where it is. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayAttachment EndOn;

	/** Steps such as Round and Bank, which each rebuild runs on the path. The spline's points stay as they are. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Kind"))
	TArray<FSplinelayShapeStep> Modifiers;

	/** Pins or rolls single points, or gives their corners a radius. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "PointId"))
	TArray<FSplinelayPointSettings> PointSettings;

	/** Off, play starts with the saved components, and neither queries nor other actors see it until its Rebuild. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bRebuildOnBeginPlay = true;

	/** Makes or edits the spline's points, from top to bottom, when you press Apply Shape. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Shape", meta = (TitleProperty = "Kind"))
	TArray<FSplinelayShapeStep> ShapeSteps;

	/** Lays the pieces along what Apply Shape would give, and leaves the spline's points alone. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Shape")
	bool bPreviewShape = false;

	/** What went wrong in the last rebuild. After an error, the last good result stays. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Splinelay")
	TArray<FString> Warnings;

	/** The id of each spline point, for stations and Point Settings. A point keeps its id as others come and go. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, AdvancedDisplay, Category = "Splinelay")
	TArray<int64> PointIds;

	/** The look that the actor follows. What you change on the actor overrides it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Tools")
	TObjectPtr<USplinelayPreset> Preset;

	/** Off, only Apply Preset reads the preset. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Tools")
	bool bFollowPreset = true;

	/** Gives the pieces near the camera a handle, by which one is moved, turned, scaled or hidden. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Splinelay Tools")
	bool bEditPieces = false;

	/** How Bake Splinelay in Place, in the actor's right-click menu, turns it into plain components. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Tools")
	FSplinelayBakeSettings Bake;

	/** A place in or above a piece, relative to the spline, for Override Marked Piece. */
	UPROPERTY(BlueprintReadWrite, Category = "Splinelay Tools")
	FVector Marker = FVector::ZeroVector;

	/** The actor whose spline Copy Source Spline takes, and Align End To Source meets. */
	UPROPERTY(EditInstanceOnly, BlueprintReadWrite, Category = "Splinelay Tools")
	TSoftObjectPtr<AActor> SplineSource;

	/** Called after each rebuild, also one that failed. */
	UPROPERTY(BlueprintAssignable, Category = "Splinelay")
	FSplinelayRebuiltSignature OnRebuilt;

	/** Adds a road with kerbs and dashes, which forms junctions. A new spline becomes a bend of 30 m. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay")
	void AddRoad();

	/** Adds a fence of posts and two rails. A new spline becomes a bend of 30 m. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay")
	void AddFence();

	/** Adds a pipe with flanges. A new spline becomes a bend of 30 m. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay")
	void AddPipe();

	/** Adds a paved surface within a kerb, and closes the spline. A new spline becomes a square of 30 m. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay")
	void AddSquare();

	/** Adds a scatter of trees, on the terrain if there is one, and closes the spline. A new spline becomes a square of
	 * 30 m. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay")
	void AddWood();

	/** Brings the components up to date now. False after an error, which Warnings explains. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	bool Rebuild();

	/** Rebuilds on another thread, and applies the result in a later frame. A newer call replaces one that waits. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	void RebuildAsync();

	/** Reads the meshes again and sets every component again, as after a reimport. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void RefreshAll();

	/** Takes back what the actor changed of its preset. Where its zones are, its channels and its Overrides stay. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void ApplyPreset();

	/** Replaces what Preset holds with this actor's look, but for the places on this spline. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void SaveToPreset();

	/** Adds an entry to Overrides for the piece at or below Marker, unless it has one. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay Tools")
	void OverrideMarkedPiece();

	/** Traces the ground again, under all the Splinelay actors of the world. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void RefreshGround();

	/** Accepts that missing ground is gone for good, and lays the pieces on what is there now. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void ForgetGround();

	/** Copies the first spline of Spline Source. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void CopySourceSpline();

	/** Replaces the points with another spline's, at the same places in the world. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	void CopySpline(const USplineComponent* Source);

	/** Moves the last point onto the first of Spline Source, in position, direction and roll. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Tools")
	void AlignEndToSource();

	/** Replaces the points with the result of Shape Steps, and ends the preview. After an error they stay. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Shape")
	void ApplyShape();

	/** Whether the result of Rebuild Async is still to come. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	bool IsRebuilding() const;

	/** Whether plain actors show its pieces, in place of components of its own. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	bool IsBaked() const;

	/** The spline's length, as the pieces measure it. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	double GetLength() const;

	/** The place, frame and point scale that a piece would have at a distance, in the world. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	FTransform GetTransformAtDistance(double Distance) const;

	/** The distance along the spline of the place nearest to a location in the world. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	double FindNearestDistance(const FVector& WorldLocation) const;

	/** The transform and the curvature at a distance. On a loop, a distance past an end goes on round it. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	FSplinelayPathSample GetSampleAtDistance(double Distance) const;

	/** The transform and the curvature at each distance. They may come in any order. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	TArray<FSplinelayPathSample> GetSamplesAtDistances(const TArray<double>& Distances) const;

	/** The value of one of the Channels at a distance. An unknown name gives zero and a warning. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	double GetChannelValue(const FString& Channel, double Distance) const;

	/** The value of one of the Channels at each distance. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	TArray<double> GetChannelValues(const FString& Channel, const TArray<double>& Distances) const;

	/** The names of the Zones that hold a distance, and then those of the steep and approach zones that do. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	TArray<FString> GetZonesAtDistance(double Distance) const;

	/** As Find Nearest Distance, but it stays on the branch of the last answer, which is -1 if there is none. It leaves
	 * that branch only for a place that is nearer by more than Margin, before the actor's scale, as after a teleport.
	 */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	double FollowLocation(const FVector& WorldLocation, double LastDistance = -1.0, double Margin = 2000.0) const;

	/** Follow Location for each location. Those past the end of Last Distances have no last answer. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	TArray<double> FollowLocations(
		const TArray<FVector>& WorldLocations, const TArray<double>& LastDistances, double Margin = 2000.0) const;

	/** How many pieces a layer has, with those round a road's corners and without the hidden ones. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	int32 GetPieceCount(int32 LayerIndex) const;

	/** How many pieces a fill has, without the hidden ones. A surface has none. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	int32 GetFillPieceCount(int32 FillIndex) const;

	/** The actors of a row, in order along the spline. One round a road's corner counts at the nearest place. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	TArray<AActor*> GetRowActors(int32 RowIndex) const;

	/** Finds the first piece whose bounds a ray of the world meets. It needs no collision. It gives false for a piece
	 * round a road's corner, which no override reaches. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	bool PickPiece(const FVector& Start, const FVector& Direction, FSplinelayPieceKey& Key) const;

	/** All lofts, layers and fills as triangles, relative to the spline. Empty if there are none, or after an error,
	 * which is logged. */
	TArray<FSplinelayMeshLOD> BakeMergedMesh();

	virtual void Serialize(FArchive& Archive) override;
	virtual void OnConstruction(const FTransform& Transform) override;
	virtual void PostRegisterAllComponents() override;
	virtual void BeginDestroy() override;
	virtual bool IsEditorOnly() const override;
#if WITH_EDITOR
	virtual void PreEditChange(FProperty* PropertyThatWillChange) override;
	virtual void PostEditImport() override;
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
	virtual void PostEditMove(bool bFinished) override;
#endif

protected:
	virtual void BeginPlay() override;

private:
	friend class FSplinelayBaker;
	friend class FSplinelayHandles;
	friend class FSplinelayInput;
	friend class FSplinelayLevel;
	friend class FSplinelaySceneExport;
	friend class FSplinelaySceneImport;

	bool CanRebuild() const;
	/** These two leave the other actors alone. */
	bool Build();
	void Request();
	/** Rebuilds in the background, and puts the cooking of collision off until the drag ends. */
	void RebuildForDrag();
	/** Both give the entry's place in Overrides. */
	int32 FindOverride(const FSplinelayPieceKey& Key) const;
	int32 FindOrAddOverride(const FSplinelayPieceKey& Key);
	/** Readies the actor and a new spline for Add Road and its like. */
	void StartLook(bool bIsArea = false);
	bool IsBakeOutOfDate() const;
	FSplinelayState& GetState();
	FSplinelayState& Prepare();
	void GiveIds();
	/** Brings the names of the ends' and holes' targets up to date, and returns whether one changed. */
	bool NameTargets();
	void FollowPreset();
	void EndSplineEdit(bool bClosed);
	void SyncSplineComponent();
	void RestorePointIds();
	void SavePointIds();
	/** Decides whether the saved components stay. False if the input must wait for terrain that is missing. */
	bool AdmitInput(uint64 InputHash);
	void SaveSurroundings();
	void SaveBase();
	bool Poll();
	void Report();
	void ListWarnings();

	UPROPERTY()
	TArray<FVector> PointIdPositions;

	UPROPERTY()
	int64 NextPointId = 1;

	/** What the rays of the saved components hit, so that a load needs no ground. */
	UPROPERTY()
	FString SavedGround;

	/** It has samples only if the saved components were laid on a terrain whose base the level had. */
	UPROPERTY()
	FSplinelaySavedBase SavedBase;

	UPROPERTY()
	FSplinelaySavedFeet SavedFeet;

	/** The input of the saved components, and how many other actors they may rest on or have gaps from. */
	UPROPERTY()
	int64 SavedInputHash = 0;

	UPROPERTY()
	int32 SavedSupportCount = 0;

	/** The level gives it. The ids of junctions and lanes come from it, so it outlives a rename, play and a cook. */
	UPROPERTY()
	FString UniqueName;

	/** These are the targets' unique names, which cannot be read while those are unloaded. */
	UPROPERTY()
	FString StartOnName;

	UPROPERTY()
	FString EndOnName;

	/** These are the unique names of the roads, targets and other actors that the saved components may depend on. */
	UPROPERTY()
	TArray<FString> SavedNeighbours;

	/** Keys and values in turn: what its scene file said for other engines, for the next export. */
	UPROPERTY()
	TArray<FString> FileExtras;

	UPROPERTY()
	FSplinelayInherited Inherited;

	UPROPERTY()
	FSplinelayBakeRecord BakeRecord;

	UPROPERTY()
	TObjectPtr<USplinelayHandlesComponent> HandlesComponent;

	/** These two tell whether the actor's setting or the spline component's was edited. */
	UPROPERTY()
	bool bSyncedLoop = false;

	UPROPERTY()
	TEnumAsByte<EComponentMobility::Type> SyncedMobility = EComponentMobility::Static;

	/** A cache: it can always be made again from the properties and the components. */
	TPimplPtr<FSplinelayState> State;
	bool bDragging = false;
};

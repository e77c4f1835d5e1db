#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayComponents.h"
#include "SplinelayGround.h"
#include "SplinelayPieces.h"
#include "SplinelayZones.h"
#include "Templates/SubclassOf.h"
#include "SplinelayLayer.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** Blueprint subclasses whose defaults a layer's components start from. The layer's own settings win. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayTemplate
{
	GENERATED_BODY()

	/** For Line pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Template")
	TSubclassOf<USplinelayInstancesComponent> Instances;

	/** For Curve pieces that are spline meshes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Template")
	TSubclassOf<USplinelaySegmentComponent> Segment;

	/** For Curve pieces that are baked. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Template")
	TSubclassOf<USplinelayChunkComponent> Chunk;
};

/** A mesh configuration: one mesh or several, laid along the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLayer
{
	GENERATED_BODY()

	/** Shown in this list and in warnings. Links and presets know the layer by it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	FString Name;

	/** A layer with neither this nor Pieces is ignored. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** Bent segments or rigid instances. The actor's Mode can override it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	ESplinelayLayerMode Mode = ESplinelayLayerMode::Curve;

	/** Free text. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer", meta = (MultiLine = true))
	FString Notes;

	/** Scales the mesh in its own axes, before its length is measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh", meta = (AllowPreserveRatio))
	FVector MeshScale = FVector::OneVector;

	/** The axis along which the mesh was modelled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayAxis ForwardAxis = ESplinelayAxis::X;

	/** The place on the mesh that follows the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayPivot Pivot = ESplinelayPivot::Mesh;

	/** More meshes: variants, first, last and corner pieces, and fillers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	TArray<FSplinelayPiece> Pieces;

	/** One tag for each piece, repeated, such as aab. If it is empty, any ordinary piece may be picked. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	FString Sequence;

	/** What happens to the remainder of a section. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayFit Fit = ESplinelayFit::Clamp;

	/** Where in their section the pieces of Drop lie. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayAlign Align = ESplinelayAlign::Start;

	/** What lengths are measured along. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayMeasure Measure = ESplinelayMeasure::Path;

	/** The middle part of the mesh, of this length, is the piece, and the rest overhangs. Zero is all. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double Length = 0.0;

	/** In Line mode, pivots stand this far apart, like actors. Zero is off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double Step = 0.0;

	/** Each step is longer or shorter by up to this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StepJitter = 0.0;

	/** Each section starts later by up to this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartJitter = 0.0;

	/** The gap between pieces. Negative overlaps them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm"))
	double Spacing = 0.0;

	/** Cuts the layer into sections, each laid out from its own start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** Kept bare at the start of the spline, and of each stretch that zones and gaps leave. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** Kept bare at their ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double EndPadding = 0.0;

	/** Along the spline, to its right and above it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns each piece. Curve takes only the roll. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Scales each piece. In Curve, X changes the step too. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** Rigid pieces stay upright, and keep only the spline's heading. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bVerticalAlign = false;

	/** In Curve mode, whole turns over the spline's length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	double Twist = 0.0;

	/** Pieces in these ranges are left out. The others stay as they are. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FSplinelayRange> Hidden;

	/** Where the layer is. Each stretch that is left is a section of its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FSplinelayZoneFilter Zones;

	/** Whose corridors open gaps in the layer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayClearedBy ClearedBy = ESplinelayClearedBy::Others;

	/** Lets the actor's channels change the offset or scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FSplinelayDrive> Drives;

	/** Whether the spline points' scale applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bUsePointScale = true;

	/** Whether the spline points' roll applies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bUsePointRoll = true;

	/** Hangs the pieces between those of an earlier layer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FSplinelayLink Link;

	/** Stands the pieces on the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bOnGround = false;

	/** What the ground is, and how pieces stand on it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (EditCondition = "bOnGround"))
	FSplinelayGround Ground;

	/** By slot. An empty entry keeps the mesh's material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** 2 gives Materials to every second piece, 3 to every third. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials", meta = (ClampMin = "1"))
	int32 Every = 1;

	/** Other materials in some ranges. The first rule that matches a piece wins. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayMaterialRange> MaterialRanges;

	/** Single slots in some ranges, on top of all other rules. A later one wins. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelaySlotMaterial> SlotMaterials;

	/** Up to eight floats for each piece: per-instance custom data, or custom primitive data on a spline mesh. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayCustomValue> CustomData;

	/** Varies the pieces' scale, offset and rotation. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** For the variation, picks, jitter and custom data. Layers with equal seeds draw equal values. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness", meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** How much each value varies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness", meta = (EditCondition = "bRandomize"))
	FSplinelayRandom Random;

	/** Line pieces take the mesh's collision profile. Curve pieces block every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

	/** What of the mesh collides in baked chunks. Other components take the mesh's own collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	ESplinelayCollider Collider = ESplinelayCollider::Hulls;

	/** Marks its rigid pieces for far billboards, in a saved preset. The plugin itself draws none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, AdvancedDisplay, Category = "Components")
	bool bFar = false;

	/** Whether decals show on the pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	bool bReceiveDecals = true;

	/** Whether the pieces cast shadows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	bool bCastShadows = true;

	/** Pieces farther from the camera are not drawn. Zero is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components", meta = (Units = "cm", ClampMin = "0"))
	double CullDistance = 0.0;

	/** In Line mode, gives each square of the world a component of its own. Zero is off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components", meta = (Units = "cm", ClampMin = "0"))
	double CellSize = 0.0;

	/** Baked pieces are sliced until they are this close to the true bend. Zero is off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components", meta = (Units = "cm", ClampMin = "0"))
	double Tolerance = 1.0;

	/** For component settings that are not in this list. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	FSplinelayTemplate Template;

	/** Further pieces are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components", meta = (ClampMin = "1"))
	int32 MaxPieces = 1000000;

	/** Given by the actor, so that a layer keeps its components when the list is reordered. */
	UPROPERTY()
	int64 Id = 0;

	/** Keys and values in turn: what a preset's file says of it that no setting here holds, for the next save. */
	UPROPERTY()
	TArray<FString> FileExtras;
};

/** Whole actors, such as lamps or triggers, at even steps along the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayActorRow
{
	GENERATED_BODY()

	/** Shown in this list and in warnings. Presets know the row by it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Row")
	FString Name;

	/** A row without a class is ignored. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Row")
	TSubclassOf<AActor> ActorClass;

	/** Free text. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Row", meta = (MultiLine = true))
	FString Notes;

	/** The distance between actors. Zero gives one, at the start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double Step = 0.0;

	/** Each step is longer or shorter by up to this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StepJitter = 0.0;

	/** Each section starts later by up to this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartJitter = 0.0;

	/** Cuts the row into sections, each laid out from its own start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** Kept bare at the start of the spline, and of each stretch that zones and gaps leave. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** Kept bare at their ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double EndPadding = 0.0;

	/** Along the spline, level to its right, and straight up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns each actor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Scales each actor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** Multiplies Scale on all axes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	double ScaleMultiplier = 1.0;

	/** Actors stay upright, and take only the spline's heading. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bVerticalAlign = false;

	/** Whole turns over the spline's length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (EditCondition = "!bVerticalAlign"))
	double Twist = 0.0;

	/** Actors in these ranges are left out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FSplinelayRange> Hidden;

	/** Where the row is. Each stretch that is left is a section of its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FSplinelayZoneFilter Zones;

	/** Whose corridors open gaps in the row. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayClearedBy ClearedBy = ESplinelayClearedBy::Others;

	/** Lets the actor's channels change the offset or scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FSplinelayDrive> Drives;

	/** For the jitter, and for each actor's own seed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** Stands the pieces on the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bOnGround = false;

	/** What the ground is, and how pieces stand on it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground", meta = (EditCondition = "bOnGround"))
	FSplinelayGround Ground;

	/** Further actors are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (ClampMin = "1"))
	int32 MaxPieces = 1000000;

	/** Given by the actor, so that a row keeps its actors when the list is reordered. */
	UPROPERTY()
	int64 Id = 0;

	/** Keys and values in turn: what a preset's file says of it that no setting here holds, for the next save. */
	UPROPERTY()
	TArray<FString> FileExtras;
};

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayComponents.h"
#include "SplinelayRules.h"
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

/** A mesh configuration: one mesh, laid along the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLayer
{
	GENERATED_BODY()

	/** Shown in this list and in warnings. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	FString Name;

	/** A layer without a mesh is ignored. */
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

	/** The gap between pieces. Negative overlaps them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm"))
	double Spacing = 0.0;

	/** Cuts the layer into sections, each laid out from its own start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** Kept bare at the spline's start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** Kept bare at the spline's end. */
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

	/** In Line mode, pieces stay upright, and keep only the spline's heading. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bVerticalAlign = false;

	/** In Curve mode, whole turns over the spline's length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	double Twist = 0.0;

	/** Pieces in these ranges are left out. The others stay as they are. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FSplinelayRange> Hidden;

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

	/** Varies the pieces' scale, offset and rotation. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** Layers with equal seeds draw equal values. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (ClampMin = "0", EditCondition = "bRandomize"))
	int64 Seed = 0;

	/** How much each value varies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness", meta = (EditCondition = "bRandomize"))
	FSplinelayRandom Random;

	/** Line pieces take the mesh's collision profile. Curve pieces block every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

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
};

/** Whole actors, such as lamps or triggers, at even steps along the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayActorRow
{
	GENERATED_BODY()

	/** Shown in this list and in warnings. */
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

	/** Cuts the row into sections, each laid out from its own start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** Kept bare at the spline's start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** Kept bare at the spline's end. */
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

	/** Further actors are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (ClampMin = "1"))
	int32 MaxPieces = 1000000;

	/** Given by the actor, so that a row keeps its actors when the list is reordered. */
	UPROPERTY()
	int64 Id = 0;
};

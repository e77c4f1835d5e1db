// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayPieces.h"

#include "SplinelayLayer.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** A mesh configuration: one mesh or several, laid along the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLayer
{
	GENERATED_BODY()

	/** The name by which warnings, links, overrides and presets refer to it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	FString Name;

	/** The mesh to lay. Among the layer's Pieces it counts as an ordinary piece without a tag. A layer that has
	 * neither a mesh nor Pieces is ignored. It is only for a layer without a sequence. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** Whether the pieces bend. The spline's mode can overrule it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Layer")
	ESplinelayLayerMode Mode = ESplinelayLayerMode::Curve;

	/** Free text for the designer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (MultiLine = true))
	FString Notes;

	/** Scales the mesh in its own axes, before its length is measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh",
		meta = (AllowPreserveRatio))
	FVector MeshScale = FVector::OneVector;

	/** The axis along which the mesh was modelled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayAxis ForwardAxis = ESplinelayAxis::X;

	/** The place on the mesh that follows the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayPivot Pivot = ESplinelayPivot::Mesh;

	/** More meshes to pick from at random, and fillers for the gap at a section's end. In C and in the editors, the
	 * list also holds the first, last and corner pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	TArray<FSplinelayPiece> Pieces;

	/** The order in which Pieces are laid, as a repeating pattern of their tags, such as aab. If it is empty, each
	 * ordinary piece is picked at random. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	FString Sequence;

	/** What happens to the remainder of a section, which is the length that is left over after the last whole piece.
	 * It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayFit Fit = ESplinelayFit::Clamp;

	/** Where the whole pieces lie when they do not fill their section. It is only for pieces that are not links, and
	 * only for the fit drop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (EditConditionHides, EditCondition = "Fit == ESplinelayFit::Drop || Fit == ESplinelayFit::Cut && Mode != ESplinelayLayerMode::Curve || Align != ESplinelayAlign::Start"))
	ESplinelayAlign Align = ESplinelayAlign::Start;

	/** Whether lengths are measured along the spline itself, or along the line to which the layer's offset moves the
	 * pieces. It is only for pieces that are not links, and only for fits other than auto. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (EditConditionHides, EditCondition = "Fit != ESplinelayFit::Auto || Measure != ESplinelayMeasure::Path"))
	ESplinelayMeasure Measure = ESplinelayMeasure::Path;

	/** The length that each piece takes up along the spline. A longer mesh overhangs equally at both ends. It is
	 * only for a layer that has no step or stands on the ground. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0"))
	double Length = 0.0;

	/** The distance from one piece's pivot to the next, whatever the pieces' lengths. It is only for pieces that are
	 * not links, and only for rigid pieces with a fit other than chord. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Mode != ESplinelayLayerMode::Curve && Fit != ESplinelayFit::Chord || Step != 0.0"))
	double Step = 0.0;

	/** Each step is made longer or shorter at random, by up to this much. It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0"))
	double StepJitter = 0.0;

	/** Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows
	 * do not line up. It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0"))
	double StartJitter = 0.0;

	/** The gap between pieces. A negative one overlaps them. It is only for pieces that are not links, and only for
	 * a layer without a step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", EditConditionHides, EditCondition = "Step == 0.0 || Mode != ESplinelayLayerMode::Line || Fit == ESplinelayFit::Chord || Spacing != 0.0"))
	double Spacing = 0.0;

	/** Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each
	 * point keeps an edit from moving the rest of a long spline. It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** The length kept bare at the start of the spline, and after each gap that zones or clearing leave. It is only
	 * for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections",
		meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** The length kept bare at the end of the spline, and before each gap that zones or clearing leave. It is only
	 * for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections",
		meta = (Units = "cm", ClampMin = "0"))
	double EndPadding = 0.0;

	/** Moves the pieces along the spline, to its right and above it. Its x is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns each piece. Its yaw and pitch are only for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Scales each piece. A negative value mirrors it. Making a bent piece longer also moves the next one along. A
	 * link is always as long as the gap that it crosses. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** Pieces stay upright on slopes, and keep only the spline's heading. It is only for pieces that are not links,
	 * and only for rigid pieces, and only for pieces that the ground does not tilt. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bVerticalAlign = false;

	/** The number of full turns about the spline, from its start to its end. It is only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (EditConditionHides, EditCondition = "Mode == ESplinelayLayerMode::Curve || Twist != 0.0"))
	double Twist = 0.0;

	/** Ranges of the spline in which it is left out. Hiding a range moves nothing else. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections")
	TArray<FSplinelayRange> Hidden;

	/** The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;

	/** Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	ESplinelayClearedBy ClearedBy = ESplinelayClearedBy::Others;

	/** Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. It is
	 * only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FSplinelayDrive> Drives;

	/** It is scaled by the scale of the spline's points. It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bUsePointScale = true;

	/** It banks with the roll of the spline's points. It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bUsePointRoll = true;

	/** Hangs the pieces between those of an earlier layer, in place of laying them along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link")
	FSplinelayLink Link;

	/** Turns Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bOnGround = false;

	/** Stands the pieces on the ground. It is only for pieces that are not links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (EditConditionHides, EditCondition = "bOnGround"))
	FSplinelayGround Ground;

	/** One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
	 * material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** How often a piece takes Materials. At 2 every second piece does, at 3 every third, and so on. It is only for
	 * a layer with materials. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials",
		meta = (ClampMin = "1"))
	int32 Every = 1;

	/** Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
	 * the first material slot is the loft's own, and its groups' slots follow. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayMaterialRange> MaterialRanges;

	/** Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
	 * material settings. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelaySlotMaterial> SlotMaterials;

	/** Numbers for each piece's material to read. The library gives them with each run of pieces, and as vertex
	 * attributes in baked triangles. They are per-instance custom data, or custom primitive data on a spline mesh. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayCustomValue> CustomData;

	/** Turns Random on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** The seed of the layer's random values. Layers with the same seed get the same values. It is only for a layer
	 * with something random. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** Varies each piece's scale, offset and rotation. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (EditConditionHides, EditCondition = "bRandomize"))
	FSplinelayRandom Random;

	/** Whether physics bodies bump into it, and whether queries such as rays find it. Rigid pieces take the mesh's
	 * collision profile. All else blocks every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

	/** What its collision shapes are made from. It applies to lofts and baked pieces. Other components take the
	 * mesh's own collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	ESplinelayCollider Collider = ESplinelayCollider::Hulls;

	/** Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rigid
	 * pieces. This plugin draws no billboards itself, and only writes the setting into a preset's file. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	bool bFar = false;

	/** Decals show on it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	bool bReceiveDecals = true;

	/** It casts shadows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	bool bCastShadows = true;

	/** What is farther than this from the camera is not drawn. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering",
		meta = (Units = "cm", ClampMin = "0"))
	double CullDistance = 0.0;

	/** Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt
	 * together. It is only for rigid pieces. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering",
		meta = (Units = "cm", ClampMin = "0"))
	double CellSize = 0.0;

	/** How far a bent piece may be from the true curve once it is baked into triangles. The piece is sliced until it
	 * is this close. Zero never slices it. It is only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Mode == ESplinelayLayerMode::Curve || Tolerance != 1.0"))
	double Tolerance = 1.0;

	/** Your own subclasses of Splinelay's components, for component settings that are not listed here. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	FSplinelayTemplate Template;

	/** The most pieces that are laid, hidden ones included. Any more are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (ClampMin = "0"))
	int32 MaxPieces = 1000000;

	/** A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
	 * chooses one automatically. */
	UPROPERTY()
	int64 Id = 0;

	/** Centres each piece in its place by its pivot, rather than by the middle of its bounds. The length of that
	 * place then ignores Scale. It is only for pieces that are not links, and only for rigid pieces that a fit lays
	 * end to end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (EditConditionHides, EditCondition = "Mode != ESplinelayLayerMode::Curve && Fit != ESplinelayFit::Clamp && Step == 0.0 || Mode != ESplinelayLayerMode::Curve && Fit != ESplinelayFit::Clamp && Mode != ESplinelayLayerMode::Line || Mode != ESplinelayLayerMode::Curve && Fit != ESplinelayFit::Clamp && Fit == ESplinelayFit::Chord || bFitPivot"))
	bool bFitPivot = false;

	/** Pieces are sheared on slopes and banks, so that their verticals stay vertical. They are then baked into
	 * triangles. It is only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (EditConditionHides, EditCondition = "Mode == ESplinelayLayerMode::Curve || bPlumb"))
	bool bPlumb = false;

	/** Adds triangles until textures too are within Tolerance of their true place. With this off, a wide bend takes
	 * far fewer triangles. It is only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering",
		meta = (EditConditionHides, EditCondition = "Mode == ESplinelayLayerMode::Curve || !bHoldTexture"))
	bool bHoldTexture = true;

	/** The keys and values of a preset's file that no setting here holds. They are kept for the next save, each key
	 * followed by its value. */
	UPROPERTY()
	TArray<FString> FileExtras;

	/** Its collision profile, physical material, navigation and runtime virtual textures. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	FSplinelayComponentSettings Component;
};

/** Whole actors of one class, such as lamps or triggers, at even steps along the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayActorRow
{
	GENERATED_BODY()

	/** The name by which warnings, links, overrides and presets refer to it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actor Row")
	FString Name;

	/** The class of actor that the engine places at each step. A row without one is ignored. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actor Row")
	TSubclassOf<AActor> ActorClass;

	/** Free text for the designer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (MultiLine = true))
	FString Notes;

	/** The distance between actors. Zero gives one, at the start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Actor Row",
		meta = (Units = "cm", ClampMin = "0"))
	double Step = 0.0;

	/** Each step is made longer or shorter at random, by up to this much. It is only for a row with a step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Step != 0.0 || StepJitter != 0.0"))
	double StepJitter = 0.0;

	/** Delays the start of each section's ordinary pieces by a random distance of up to this much, so that two rows
	 * do not line up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0"))
	double StartJitter = 0.0;

	/** Where a new section starts. A section is a stretch that is laid out from its own start. Restarting at each
	 * point keeps an edit from moving the rest of a long spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** The length kept bare at the start of the spline, and after each gap that zones or clearing leave. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections",
		meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** The length kept bare at the end of the spline, and before each gap that zones or clearing leave. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections",
		meta = (Units = "cm", ClampMin = "0"))
	double EndPadding = 0.0;

	/** Moves the actors along the spline, horizontally to its right, and straight up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns each actor. It is only for actors that lean with the spline or have Turn Upright. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (EditConditionHides, EditCondition = "!bVerticalAlign || bTurnUpright"))
	FRotator Rotation = FRotator::ZeroRotator;

	/** Scales each actor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** Multiplies Scale on all axes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	double ScaleMultiplier = 1.0;

	/** Actors stay upright on slopes, and keep only the spline's heading. It is only for pieces that the ground does
	 * not tilt. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bVerticalAlign = false;

	/** The number of full turns about the spline, from its start to its end. It is only for actors that lean with
	 * the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (EditConditionHides, EditCondition = "!bVerticalAlign || Twist != 0.0"))
	double Twist = 0.0;

	/** Ranges of the spline in which it is left out. Hiding a range moves nothing else. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Sections")
	TArray<FSplinelayRange> Hidden;

	/** The zones that it keeps in or out of. Each stretch that remains is laid out from its own start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	FSplinelayZoneFilter Zones;

	/** Which splines' corridors open gaps in it. A corridor is the strip that a spline keeps free. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	ESplinelayClearedBy ClearedBy = ESplinelayClearedBy::Others;

	/** Each drive lets a channel move or scale it. A channel is a named number that varies along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FSplinelayDrive> Drives;

	/** The seed of the row's random values. Each actor also gets a seed of its own, which is made from this one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** Turns Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bOnGround = false;

	/** Stands the pieces on the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (EditConditionHides, EditCondition = "bOnGround"))
	FSplinelayGround Ground;

	/** The most pieces that are laid, hidden ones included. Any more are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (ClampMin = "0"))
	int32 MaxPieces = 1000000;

	/** A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
	 * chooses one automatically. */
	UPROPERTY()
	int64 Id = 0;

	/** Applies Rotation also to actors that Vertical Align keeps upright. It is only for rows with Vertical Align. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (EditConditionHides, EditCondition = "bVerticalAlign"))
	bool bTurnUpright = true;

	/** With stretch or auto, the steps are evened out so that an actor stands at each end of a section. It is only
	 * for a row with a step, and only for the fits stretch and auto. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (EditConditionHides, EditCondition = "Step != 0.0 || Fit != ESplinelayFit::Clamp"))
	ESplinelayFit Fit = ESplinelayFit::Clamp;

	/** Turns Random on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** Varies each actor's scale, offset and rotation. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (EditConditionHides, EditCondition = "bRandomize"))
	FSplinelayRandom Random;

	/** The keys and values of a preset's file that no setting here holds. They are kept for the next save, each key
	 * followed by its value. */
	UPROPERTY()
	TArray<FString> FileExtras;
};

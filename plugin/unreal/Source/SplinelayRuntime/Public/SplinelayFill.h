// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayLayer.h"

#include "SplinelayFill.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** Lays a fill on the ground. The rays that find the ground are measured from the outline's highest point. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayFillGround
{
	GENERATED_BODY()

	/** What counts as ground for the rays that are cast down to find it. The highest hit counts. A piece whose ray
	 * hits nothing is left out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill Ground")
	FSplinelayGroundOn On;

	/** How far above the spline a ray starts to look for the ground. If you leave this at its default, a ray that
	 * misses is cast again from higher up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Above = 1000.0;

	/** How far below the spline a ray looks for the ground. If you leave this at its default, a ray that misses goes
	 * on farther down. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill Ground",
		meta = (Units = "cm", ClampMin = "0"))
	double Below = 10000.0;

	/** How a piece leans on the ground. It is only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill Ground")
	ESplinelayTilt Tilt = ESplinelayTilt::None;

	/** An upright piece sinks until no part of its base floats. That takes a few more rays for a large base. It is
	 * only for rows and scatter, and only for upright pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill Ground",
		meta = (EditConditionHides, EditCondition = "Tilt == ESplinelayTilt::None || !bSink"))
	bool bSink = true;
};

/** Fills the inside of a closed spline, as seen from above. It keeps off the level's roads by itself. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayFill
{
	GENERATED_BODY()

	/** The name by which warnings, links, overrides and presets refer to it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill")
	FString Name;

	/** A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
	 * chooses one automatically. */
	UPROPERTY()
	int64 Id = 0;

	/** Whether the fill makes a surface, rows of pieces or a random scatter of pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill")
	ESplinelayFillKind Kind = ESplinelayFillKind::Surface;

	/** The mesh of the fill's pieces. A fill that has neither a mesh nor Pieces is ignored. It is only for rows and
	 * scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Fill",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter"))
	TObjectPtr<UStaticMesh> Mesh = nullptr;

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

	/** More meshes for the fill's pieces. Each piece picks one at random, by their weights. It is only for rows and
	 * scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter"))
	TArray<FSplinelayPiece> Pieces;

	/** Free text for the designer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (MultiLine = true))
	FString Notes;

	/** The distance that the fill keeps from its outline and from its holes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0"))
	double Inset = 0.0;

	/** The names of other closed splines, whose insides the fill leaves out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FString> Holes;

	/** Fills only blocks, which are the areas that roads enclose. A block counts if it lies wholly inside the
	 * outline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bBlocks = false;

	/** Turns the rows, or a surface's texture, to the right. It is only for a surface and for rows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "Degrees", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Surface || Kind == ESplinelayFillKind::Rows || Angle != 0.0"))
	double Angle = 0.0;

	/** Turns Step on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bHasStep = false;

	/** The distance between the pieces of a row, and the distance between rows. It is only for rows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (EditConditionHides, EditCondition = "bHasStep && Kind == ESplinelayFillKind::Rows"))
	FVector2D Step = FVector2D(300.0, 300.0);

	/** Every second row is shifted by this share of a step. It is only for rows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (ClampMin = "0", ClampMax = "1", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Stagger != 0.0"))
	double Stagger = 0.0;

	/** Turns Spacing on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bHasSpacing = false;

	/** The least distance between two pieces. There is about one piece for each area of 2.8 times this distance
	 * squared. It is only for a scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "1", EditConditionHides, EditCondition = "bHasSpacing && Kind == ESplinelayFillKind::Scatter || bHasSpacing && Spacing != 300.0"))
	double Spacing = 300.0;

	/** The share of the pieces that is kept, from 0 to 1. A lower value thins the scatter out. It is only for a
	 * scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (ClampMin = "0", ClampMax = "1", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Scatter || Density != 1.0"))
	double Density = 1.0;

	/** The scatter thins out over this distance toward its edges, where it has no pieces. It is only for a scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Scatter || EdgeFade != 0.0"))
	double EdgeFade = 0.0;

	/** Turns Slope Below on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bHasSlopeBelow = false;

	/** Pieces stand only where the ground is less steep than this. It is only for rows and scatter, and only for a
	 * fill on the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "90", EditConditionHides, EditCondition = "bHasSlopeBelow && Kind == ESplinelayFillKind::Rows || bHasSlopeBelow && Kind == ESplinelayFillKind::Scatter || bHasSlopeBelow && SlopeBelow != 30.0"))
	double SlopeBelow = 30.0;

	/** Turns Ground on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	bool bOnGround = false;

	/** Lays the fill on the ground. Without this, its heights are interpolated from the outline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground",
		meta = (EditConditionHides, EditCondition = "bOnGround"))
	FSplinelayFillGround Ground;

	/** The surface's material. It is only for a surface. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Surface"))
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** The size of one repeat of the texture. It is only for a surface. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Surface"))
	FVector2D UvSize = FVector2D(400.0, 400.0);

	/** Gives the surface sides, and an underside that is this far below its top. It is only for a surface. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Surface || Thickness != 0.0"))
	double Thickness = 0.0;

	/** How far the triangles may be from the true surface. A surface on the ground is lifted by half of this. It is
	 * only for a surface. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (Units = "cm", ClampMin = "0.1", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Surface || Tolerance != 4.0"))
	double Tolerance = 4.0;

	/** The horizontal parts shift the pieces' grid in the spline's own space. The upward part lifts the fill. Its x
	 * and y are only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns each piece. It is only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter"))
	FRotator Rotation = FRotator::ZeroRotator;

	/** Scales each piece. A negative value mirrors it. It is only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (AllowPreserveRatio, EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter"))
	FVector Scale = FVector::OneVector;

	/** Each piece faces a random way, unless you give it a yaw or a flip. It is only for a scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Scatter || !bSpin"))
	bool bSpin = true;

	/** The seed of the pieces' random places and of their other random values. It is only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (ClampMin = "0", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter || Seed != 0"))
	int64 Seed = 0;

	/** Turns Random on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** Varies each piece's scale, offset and rotation. It is only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (EditConditionHides, EditCondition = "bRandomize && Kind == ESplinelayFillKind::Rows || bRandomize && Kind == ESplinelayFillKind::Scatter"))
	FSplinelayRandom Random;

	/** One material for each of the mesh's material slots, in their order. An empty entry keeps the mesh's own
	 * material. It is only for rows and scatter. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter"))
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** Constant or random numbers for each piece's material to read. It is only for rows and scatter. They are
	 * per-instance custom data, or custom primitive data on a spline mesh. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter"))
	TArray<FSplinelayCustomValue> CustomData;

	/** Divides the world into squares of this size. The pieces in each square are drawn, culled and rebuilt
	 * together. It is only for rows and scatter. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter || CellSize != 0.0"))
	double CellSize = 0.0;

	/** Whether physics bodies bump into it, and whether queries such as rays find it. Rigid pieces take the mesh's
	 * collision profile. All else blocks every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

	/** What its collision shapes are made from. It is only for rows and scatter. It applies to lofts and baked
	 * pieces. Other components take the mesh's own collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter || Collider != ESplinelayCollider::Hulls"))
	ESplinelayCollider Collider = ESplinelayCollider::Hulls;

	/** Distant pieces are drawn as billboards, which are flat pictures that face the camera. It is only for rows and
	 * scatter. This plugin draws no billboards itself, and only writes the setting into a preset's file. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayFillKind::Rows || Kind == ESplinelayFillKind::Scatter || bFar"))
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

	/** Your own subclasses of Splinelay's components, for component settings that are not listed here. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	FSplinelayTemplate Template;

	/** The keys and values of a preset's file that no setting here holds. They are kept for the next save, each key
	 * followed by its value. */
	UPROPERTY()
	TArray<FString> FileExtras;

	/** Its collision profile, physical material, navigation and runtime virtual textures. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	FSplinelayComponentSettings Component;
};

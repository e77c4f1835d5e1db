#pragma once

#include "CoreMinimal.h"
#include "SplinelayComponents.h"
#include "SplinelayGround.h"
#include "SplinelayZones.h"
#include "Templates/SubclassOf.h"
#include "SplinelayLoft.generated.h"

class UMaterialInterface;

/** A corner of a profile, or a place that it curves through. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayProfilePoint
{
	GENERATED_BODY()

	/** Centimetres to the right of the spline, and above it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	FVector2D Position = FVector2D(0.0, 0.0);

	/** The profile curves through the point, and is shaded smoothly there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	bool bSmooth = false;

	/** The name of one of the loft's groups. Empty is the loft itself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	FString Group;

	/** Off, the edge that starts here takes the later in the list of its two ends' groups. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	bool bHasEdgeGroup = false;

	/** The group of the edge that starts here. Empty is the loft itself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (EditCondition = "bHasEdgeGroup"))
	FString EdgeGroup;

	/** Off, V is the share of the profile's length that lies before the point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	bool bHasV = false;

	/** The texture coordinate across the loft. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (EditCondition = "bHasV"))
	double V = 0.0;

	/** Lets the actor's channels move this point alone, in Y or Z. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	TArray<FSplinelayDrive> Drives;
};

/** Part of a profile, with a material and a seat of its own. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayProfileGroup
{
	GENERATED_BODY()

	/** What points and slot materials call it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Group")
	FString Name;

	/** None is the loft's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Group")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** What its points measure their height from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Group")
	ESplinelaySeat Seat = ESplinelaySeat::Spline;
};

/** A profile, swept along the spline: a road, a river or a tunnel. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLoft
{
	GENERATED_BODY()

	/** Shown in this list and in warnings. Presets know the loft by it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft")
	FString Name;

	/** Free text. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft", meta = (MultiLine = true))
	FString Notes;

	/** Listed from left to right, it faces up. A loft without points is ignored. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile")
	TArray<FSplinelayProfilePoint> Profile;

	/** Parts of the profile, such as shoulders that lie on the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile", meta = (TitleProperty = "Name"))
	TArray<FSplinelayProfileGroup> Groups;

	/** An edge joins the last point to the first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile")
	bool bClosed = false;

	/** Turns the faces over. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile")
	bool bFlip = false;

	/** Closes the open ends, with the loft's own material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile")
	bool bCaps = false;

	/** Equal parts of each edge. Zero cuts only curved edges, by Tolerance. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile", meta = (ClampMin = "0"))
	int32 Subdivisions = 0;

	/** Cuts the loft into sections. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	ESplinelayRestart Restart = ESplinelayRestart::Never;

	/** Kept bare at the start of the spline, and of each stretch that zones and gaps leave. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double StartPadding = 0.0;

	/** Kept bare at their ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm", ClampMin = "0"))
	double EndPadding = 0.0;

	/** Centimetres to the right of the spline, and above it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FVector2D Offset = FVector2D(0.0, 0.0);

	/** Scales the profile's width and height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FVector2D Scale = FVector2D(1.0, 1.0);

	/** Positive lowers the right side. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "Degrees"))
	double Roll = 0.0;

	/** Rings stay upright on slopes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	bool bVerticalAlign = false;

	/** The surface in these ranges is left out. The rest stays as it is. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	TArray<FSplinelayRange> Hidden;

	/** Where the loft is. Each stretch that is left is a section of its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FSplinelayZoneFilter Zones;

	/** Whose corridors open gaps in the loft. */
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

	/** By default the centre line stays on the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayLoftGround Ground;

	/** Where copies of the profile stand. There is always one at each spline point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings")
	ESplinelayRingMode RingMode = ESplinelayRingMode::Tolerance;

	/** How far the surface may be from the true sweep. Zero leaves only Max Step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings", meta = (Units = "cm", ClampMin = "0"))
	double Tolerance = 1.0;

	/** Steps from each spline point to the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (ClampMin = "1", EditConditionHides, EditCondition = "RingMode == ESplinelayRingMode::Count"))
	int32 RingCount = 4;

	/** Zero ignores bends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (Units = "Degrees", ClampMin = "0", EditConditionHides,
			EditCondition = "RingMode == ESplinelayRingMode::Angle"))
	double MaxAngle = 2.0;

	/** Neither bends nor the ground bring rings closer than this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings", meta = (Units = "cm", ClampMin = "0"))
	double MinStep = 0.0;

	/** Rings are no farther apart than this. Zero is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings", meta = (Units = "cm", ClampMin = "0"))
	double MaxStep = 0.0;

	/** How often the ground is felt, and the angle measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings", meta = (Units = "cm", ClampMin = "1"))
	double ProbeStep = 100.0;

	/** Further rings are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings", meta = (ClampMin = "1"))
	int32 MaxRings = 1000000;

	/** Of all that no group has. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Other materials in some ranges, by slot: the loft's own, then each group's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayMaterialRange> MaterialRanges;

	/** Single groups in some ranges. The slot None is the loft's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelaySlotMaterial> SlotMaterials;

	/** How the surface is shaded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	ESplinelayNormals Normals = ESplinelayNormals::Surface;

	/** In the world. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials",
		meta = (EditConditionHides, EditCondition = "Normals == ESplinelayNormals::Fixed"))
	FVector NormalDirection = FVector(0.0, 0.0, 1.0);

	/** The length of one repeat of the texture. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs", meta = (Units = "cm", ClampMin = "0"))
	double USize = 1000.0;

	/** U starts afresh in each section, so that an edit leaves the other sections as they are. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs")
	bool bRestartU = false;

	/** When U Size is adjusted to give a whole number of repeats. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs")
	ESplinelaySnap Snap = ESplinelaySnap::Seams;

	/** No snapping where it would stretch the texture by this share or more. Zero is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs", meta = (ClampMin = "0"))
	double SnapLimit = 0.0;

	/** Multiplies the profile's V. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs")
	double VScale = 1.0;

	/** Added after that. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs")
	double VOffset = 0.0;

	/** V runs along the spline, and U across. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "UVs")
	bool bSwapUV = false;

	/** The length over which the vertex colour's alpha rises from zero at each open end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity", meta = (Units = "cm", ClampMin = "0"))
	double OpacityFade = 0.0;

	/** The name of a channel that multiplies the alpha. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity")
	FString OpacityChannel;

	/** Multiplies the alpha, with one draw for each ring. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity")
	FSplinelayInterval OpacityAlong = FSplinelayInterval(1.0, 1.0);

	/** The same, with one draw for each vertex. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity")
	FSplinelayInterval OpacityAcross = FSplinelayInterval(1.0, 1.0);

	/** For those draws. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity", meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** Off leaves only the collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	bool bVisible = true;

	/** The translucency sort priority: of lofts that lie on each other, the higher is drawn later. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	int32 DrawOrder = 0;

	/** It blocks every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

	/** Hulls cuts it into convex slabs, for simple collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	ESplinelayCollider Collider = ESplinelayCollider::Hulls;

	/** Whether decals show on it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	bool bReceiveDecals = true;

	/** Whether it casts shadows. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	bool bCastShadows = true;

	/** Chunks farther from the camera are not drawn. Zero is no limit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components", meta = (Units = "cm", ClampMin = "0"))
	double CullDistance = 0.0;

	/** For component settings that are not in this list. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Components")
	TSubclassOf<USplinelayChunkComponent> Template;

	/** Given by the actor, so that a loft keeps its components when the list is reordered. */
	UPROPERTY()
	int64 Id = 0;

	/** Keys and values in turn: what a preset's file says of it that no setting here holds, for the next save. */
	UPROPERTY()
	TArray<FString> FileExtras;
};

// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayFill.h"

#include "SplinelayLoft.generated.h"

class UMaterialInterface;

/** Part of a loft's profile, such as a road's shoulder. Its material slot is its place in the list, counted from
 * 1. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayProfileGroup
{
	GENERATED_BODY()

	/** The name by which points and slot materials refer to the group. It is required, and unique in the loft. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Group")
	FString Name;

	/** The group's material. If it is empty, the group takes the loft's material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Group")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** What the heights of the group's points are measured from, such as the spline or the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Group")
	ESplinelaySeat Seat = ESplinelaySeat::Spline;
};

/** A corner of a loft's profile, or a place that it curves through. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayProfilePoint
{
	GENERATED_BODY()

	/** How far the point is to the right of the spline, and above it. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point")
	FVector2D Position = FVector2D(0.0, 0.0);

	/** The profile curves through the point, and is shaded smoothly there. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point")
	bool bSmooth = false;

	/** The name of the loft's group that this point belongs to. If it is empty, the point is in no group. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point")
	FString Group;

	/** Turns Edge Group on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point")
	bool bHasEdgeGroup = false;

	/** The group of the edge that starts at this point. An empty name means no group. If this is not given, the edge
	 * takes the group of one of its two ends, whichever comes later in the loft's list. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point",
		meta = (EditConditionHides, EditCondition = "bHasEdgeGroup"))
	FString EdgeGroup;

	/** Turns V on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point")
	bool bHasV = false;

	/** The texture's V coordinate at this point. Without it, V is the share of the profile's length that lies before
	 * the point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point",
		meta = (EditConditionHides, EditCondition = "bHasV"))
	double V = 0.0;

	/** Each drive lets a channel move this point alone, up or to the right. A channel is a named number that varies
	 * along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Profile Point")
	TArray<FSplinelayDrive> Drives;
};

/** A cross-section, called the profile, that is swept along the spline to make a road, a river, a kerb or a
 * tunnel. It gives chunks of triangles rather than groups of pieces. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLoft
{
	GENERATED_BODY()

	/** The name by which warnings, links, overrides and presets refer to it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft")
	FString Name;

	/** Free text for the designer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (MultiLine = true))
	FString Notes;

	/** The points of the loft's cross-section. List them from left to right for a surface that faces up. A loft
	 * without a profile is ignored. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft")
	TArray<FSplinelayProfilePoint> Profile;

	/** Parts of the profile that have their own material, or that measure their height from the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (TitleProperty = "Name"))
	TArray<FSplinelayProfileGroup> Groups;

	/** An edge joins the profile's last point to its first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface")
	bool bClosed = false;

	/** Turns the faces over. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface")
	bool bFlip = false;

	/** Closes the open ends, with the loft's own material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface")
	bool bCaps = false;

	/** Cuts each edge of the profile into this many equal parts. Without it, only curved edges are cut, as finely as
	 * Tolerance needs. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (ClampMin = "0"))
	int32 Subdivisions = 0;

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

	/** Moves the profile to the right and up. It is in centimetres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	FVector2D Offset = FVector2D(0.0, 0.0);

	/** Scales the profile's width and height. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	FVector2D Scale = FVector2D(1.0, 1.0);

	/** Rolls the profile. A positive angle lowers the right side. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (Units = "Degrees"))
	double Roll = 0.0;

	/** The profile stays upright on slopes, as a wall does. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bVerticalAlign = false;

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

	/** It is scaled by the scale of the spline's points. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bUsePointScale = true;

	/** It banks with the roll of the spline's points. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	bool bUsePointRoll = true;

	/** How the loft meets the ground. By default its centre line stays on the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Ground")
	FSplinelayLoftGround Ground;

	/** How the rings are spaced. A ring is one copy of the profile, and there is always one at each of the spline's
	 * points. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings")
	ESplinelayRingMode RingMode = ESplinelayRingMode::Tolerance;

	/** How far the surface may be from the exact swept shape. At zero, only Max Step adds rings between the spline's
	 * points. It is only for the ring mode tolerance and for smooth profiles. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "RingMode == ESplinelayRingMode::Tolerance || Subdivisions == 0 || Tolerance != 1.0"))
	double Tolerance = 1.0;

	/** The number of equal steps between rings, from each of the spline's points to the next. It is only for the
	 * ring mode count. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (ClampMin = "1", EditConditionHides, EditCondition = "RingMode == ESplinelayRingMode::Count || RingCount != 4"))
	int32 RingCount = 4;

	/** How far the path may turn before another ring is added. Zero ignores bends. It is only for the ring mode
	 * angle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (Units = "Degrees", ClampMin = "0", ClampMax = "180", EditConditionHides, EditCondition = "RingMode == ESplinelayRingMode::Angle || MaxAngle != 2.0"))
	double MaxAngle = 2.0;

	/** The least distance between the rings that are added for bends or for the ground. A ring is one copy of the
	 * profile. It is only for the ring modes tolerance and angle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "RingMode != ESplinelayRingMode::Count || MinStep != 0.0"))
	double MinStep = 0.0;

	/** The greatest distance between two rings. A ring is one copy of the profile. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (Units = "cm", ClampMin = "0"))
	double MaxStep = 0.0;

	/** The distance between the places at which the ground's height and the path's turn are measured. It is only for
	 * the ring mode angle, or for the ring mode tolerance in a loft that meets the ground. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (Units = "cm", ClampMin = "1", EditConditionHides, EditCondition = "RingMode == ESplinelayRingMode::Angle || RingMode == ESplinelayRingMode::Tolerance || ProbeStep != 100.0"))
	double ProbeStep = 100.0;

	/** The most rings, or copies of the profile, that the loft may have. Any more are dropped, with a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Advanced",
		meta = (ClampMin = "0"))
	int32 MaxRings = 1000000;

	/** The loft's material. A group of the profile can have another. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Loft")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Rules that give it other materials in some ranges of the spline. The first rule that matches wins. In a loft,
	 * the first material slot is the loft's own, and its groups' slots follow. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelayMaterialRange> MaterialRanges;

	/** Rules that each change the material of one slot in some ranges of the spline. They apply on top of all other
	 * material settings. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Materials")
	TArray<FSplinelaySlotMaterial> SlotMaterials;

	/** How the surface is shaded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface")
	ESplinelayNormals Normals = ESplinelayNormals::Surface;

	/** The direction of all normals, in the world. It is only for fixed normals. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surface",
		meta = (EditConditionHides, EditCondition = "Normals == ESplinelayNormals::Fixed"))
	FVector NormalDirection = FVector(0.0, 0.0, 1.0);

	/** The length of one repeat of the texture. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture",
		meta = (Units = "cm", ClampMin = "0.01"))
	double USize = 1000.0;

	/** The texture starts afresh in each section, so that an edit does not slide it in the other sections. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture")
	bool bRestartU = false;

	/** When U Size is adjusted to give a whole number of repeats. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture")
	ESplinelaySnap Snap = ESplinelaySnap::Seams;

	/** The texture is not adjusted to a whole number of repeats if that would stretch it by this share or more. It
	 * is only for a texture that snaps. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture",
		meta = (ClampMin = "0", EditConditionHides, EditCondition = "Snap != ESplinelaySnap::Never || SnapLimit != 0.0"))
	double SnapLimit = 0.0;

	/** Multiplies the texture's V coordinate, which runs across the profile. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture")
	double VScale = 1.0;

	/** Shifts the texture's V coordinate, which runs across the profile. It is added after V Scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture")
	double VOffset = 0.0;

	/** Swaps the texture's coordinates, so that V runs along the spline and U across it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Texture")
	bool bSwapUV = false;

	/** The length over which the vertices' alpha rises from zero at each open end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity",
		meta = (Units = "cm", ClampMin = "0"))
	double OpacityFade = 0.0;

	/** The name of a channel that multiplies the vertices' alpha. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity")
	FString OpacityChannel;

	/** Multiplies the alpha by a random value from this interval, which varies along the loft: each copy of the
	 * profile has one value. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity")
	FSplinelayInterval OpacityAlong = FSplinelayInterval(1.0, 1.0);

	/** Multiplies the alpha by a random value from this interval. Each vertex has its own value. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity")
	FSplinelayInterval OpacityAcross = FSplinelayInterval(1.0, 1.0);

	/** The seed of the opacity's random values. It is only for a random opacity. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Opacity",
		meta = (ClampMin = "0"))
	int64 Seed = 0;

	/** The loft is drawn. Off leaves only its collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	bool bVisible = true;

	/** Sorts transparent lofts that lie on each other. The loft with the higher number is drawn later, on top. It is
	 * the translucency sort priority. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	int32 DrawOrder = 0;

	/** Whether physics bodies bump into it, and whether queries such as rays find it. Rigid pieces take the mesh's
	 * collision profile. All else blocks every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

	/** What its collision shapes are made from. It applies to lofts and baked pieces. Other components take the
	 * mesh's own collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	ESplinelayCollider Collider = ESplinelayCollider::Hulls;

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

	/** Your own subclass of Splinelay Chunk Component, for component settings that are not listed here. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rendering")
	TSubclassOf<USplinelayChunkComponent> Template;

	/** A number that still identifies it after its list is reordered. No two entries of a list may share one. Zero
	 * chooses one automatically. */
	UPROPERTY()
	int64 Id = 0;

	/** Adds triangles until textures too are within Tolerance of their true place. With this off, a wide bend takes
	 * far fewer triangles. It is only for the ring mode tolerance. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Rings",
		meta = (EditConditionHides, EditCondition = "RingMode == ESplinelayRingMode::Tolerance || !bHoldTexture"))
	bool bHoldTexture = true;

	/** The keys and values of a preset's file that no setting here holds. They are kept for the next save, each key
	 * followed by its value. */
	UPROPERTY()
	TArray<FString> FileExtras;

	/** Its collision profile, physical material, navigation and runtime virtual textures. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Collision")
	FSplinelayComponentSettings Component;
};

// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayZones.h"

#include "SplinelayRoad.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** How many lanes of traffic a road has. They share its carriageway evenly. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLanes
{
	GENERATED_BODY()

	/** The lanes that run the way of the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Lanes",
		meta = (ClampMin = "0"))
	int32 Forward = 1;

	/** The lanes that run against it. A one-way road has none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Lanes",
		meta = (ClampMin = "0"))
	int32 Backward = 1;
};

/** Makes the spline a road, which forms junctions with the others of its level. All outside its edges is its
 * verges. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRoad
{
	GENERATED_BODY()

	/** Turns Left on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	bool bHasLeft = false;

	/** How far to the right of the spline the carriageway's left edge is, so it is mostly negative. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", EditConditionHides, EditCondition = "bHasLeft"))
	double Left = 0.0;

	/** Turns Right on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	bool bHasRight = false;

	/** How far to the right of the spline the carriageway's right edge is. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", EditConditionHides, EditCondition = "bHasRight"))
	double Right = 0.0;

	/** They let channels move the left edge, as they do a profile's point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FSplinelayDrive> LeftDrives;

	/** They let channels move the right edge. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FSplinelayDrive> RightDrives;

	/** Its lanes of traffic. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	FSplinelayLanes Lanes;

	/** It forms junctions where it meets other roads, or itself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	bool bJoin = true;

	/** Roads that cross farther apart than this are a bridge. Of two roads' values, the smaller counts. It is only
	 * for a road that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bJoin || JoinHeight != 200.0"))
	double JoinHeight = 200.0;

	/** The radius of the corners at its junctions. Of two roads' values, the smaller counts. It is only for a road
	 * that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bJoin || KerbRadius != 600.0"))
	double KerbRadius = 600.0;

	/** The material of its junctions. Empty is that of the loft or layer on the centre line. It is only for a road
	 * that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (EditConditionHides, EditCondition = "bJoin"))
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** The length of the zone Approach on each arm of a junction. It is only for a road that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bJoin || Approach != 1000.0"))
	double Approach = 1000.0;
};

/** A place at which a road meets a junction's mesh. The road leads away from the mesh's origin. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelaySocket
{
	GENERATED_BODY()

	/** Where the middle of the road is on the mesh, at the height of its path. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Socket",
		meta = (Units = "cm"))
	FVector Position = FVector::ZeroVector;
};

/** Changes one junction. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayJunction
{
	GENERATED_BODY()

	/** The roads form a junction here. Otherwise they pass through each other. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
	bool bEnabled = true;

	/** Turns Kerb Radius on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
	bool bHasKerbRadius = false;

	/** The radius of its corners. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasKerbRadius"))
	double KerbRadius = 0.0;

	/** The material of its surface. Empty is the roads'. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** Stands in for its surface and its corners, and is bent to meet its arms. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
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

	/** One place of the mesh for each arm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
	TArray<FSplinelaySocket> Sockets;
};

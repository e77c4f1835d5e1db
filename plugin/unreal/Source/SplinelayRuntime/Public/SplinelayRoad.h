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

	/** The number of lanes that run in the spline's direction. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Lanes",
		meta = (ClampMin = "0"))
	int32 Forward = 1;

	/** The number of lanes that run against the spline's direction. A one-way road has none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Lanes",
		meta = (ClampMin = "0"))
	int32 Backward = 1;
};

/** Makes the spline a road, which forms junctions with the other roads of its level. The carriageway lies
 * between the road's two edges, and all that lies outside them is its verges. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRoad
{
	GENERATED_BODY()

	/** Turns Left on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	bool bHasLeft = false;

	/** Where the carriageway's left edge is, as a distance to the right of the spline. It is usually negative. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", EditConditionHides, EditCondition = "bHasLeft"))
	double Left = 0.0;

	/** Turns Right on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	bool bHasRight = false;

	/** Where the carriageway's right edge is, as a distance to the right of the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", EditConditionHides, EditCondition = "bHasRight"))
	double Right = 0.0;

	/** Each drive lets a channel move the left edge. A channel is a named number that varies along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FSplinelayDrive> LeftDrives;

	/** Each drive lets a channel move the right edge. A channel is a named number that varies along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Zones and Channels")
	TArray<FSplinelayDrive> RightDrives;

	/** How many lanes of traffic the road has in each direction. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	FSplinelayLanes Lanes;

	/** The road forms junctions where it meets other roads, or itself. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road")
	bool bJoin = true;

	/** Two roads that cross form a junction only if their heights differ by no more than this. Otherwise one is a
	 * bridge. The smaller of the two roads' values counts. It is only for a road that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bJoin || JoinHeight != 200.0"))
	double JoinHeight = 200.0;

	/** The radius of the corners at the road's junctions. Where two roads meet, the smaller of their values counts.
	 * It is only for a road that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bJoin || KerbRadius != 600.0"))
	double KerbRadius = 600.0;

	/** The material of the road's junctions. If it is empty, they take the material of the loft or layer on the
	 * centre line. It is only for a road that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (EditConditionHides, EditCondition = "bJoin"))
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** The length of the zone "approach", which covers the last stretch of road before each junction. Use that zone
	 * for stop lines and signs. It is only for a road that joins others. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Road",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bJoin || Approach != 1000.0"))
	double Approach = 1000.0;
};

/** A place at which a road meets a junction's mesh. The road leads away from the mesh's origin. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelaySocket
{
	GENERATED_BODY()

	/** The place on the mesh where the middle of the road meets it, at the height of the road's path. */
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

	/** The radius of the junction's corners. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides, EditCondition = "bHasKerbRadius"))
	double KerbRadius = 0.0;

	/** The material of the junction's surface. If it is empty, the roads give the material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
	TObjectPtr<UMaterialInterface> Material = nullptr;

	/** A model that replaces the junction's surface and corners. It is bent to meet the roads. */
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

	/** The places on the mesh at which roads meet it. Give one for each arm, which is a stretch of road that leaves
	 * the junction. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Junction")
	TArray<FSplinelaySocket> Sockets;
};

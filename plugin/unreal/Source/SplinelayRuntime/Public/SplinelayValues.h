// The hand-written structs that the generated settings are built from.
#pragma once

#include "CoreMinimal.h"
#include "Engine/EngineTypes.h"
#include "GameFramework/Actor.h"
#include "SplinelayComponentSettings.h"
#include "SplinelayComponents.h"
#include "SplinelayEnums.h"
#include "Templates/SubclassOf.h"
#include "SplinelayValues.generated.h"

/** A place on the spline. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayStation
{
	GENERATED_BODY()

	/** How the place is given. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station")
	ESplinelayStationKind Kind = ESplinelayStationKind::Distance;

	/** From the start, back from the end, or past the point. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (Units = "cm", EditConditionHides,
			EditCondition = "Kind != ESplinelayStationKind::Percent && Kind != ESplinelayStationKind::Near"))
	double Distance = 0.0;

	/** Of the spline's length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (Units = "Percent", ClampMin = "0", ClampMax = "100", EditConditionHides,
			EditCondition = "Kind == ESplinelayStationKind::Percent"))
	double Percent = 0.0;

	/** One of the actor's Point Ids. If that point is deleted, the range is off and gives a warning. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayStationKind::Point"))
	int64 PointId = 1;

	/** Relative to the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Station",
		meta = (Units = "cm", EditConditionHides, EditCondition = "Kind == ESplinelayStationKind::Near"))
	FVector Position = FVector::ZeroVector;
};

/** A stretch of the spline. Both ends are inside. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayRange
{
	GENERATED_BODY()

	/** Where the range starts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range")
	FSplinelayStation Begin;

	/** How its end is given. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range")
	ESplinelayRangeEnd EndKind = ESplinelayRangeEnd::Length;

	/** Zero turns the range off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range",
		meta = (Units = "cm", ClampMin = "0", EditConditionHides,
			EditCondition = "EndKind == ESplinelayRangeEnd::Length"))
	double Length = 100.0;

	/** Of the spline's length. Zero turns the range off. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range",
		meta = (Units = "Percent", ClampMin = "0", ClampMax = "100", EditConditionHides,
			EditCondition = "EndKind == ESplinelayRangeEnd::Percent"))
	double Percent = 10.0;

	/** Where the range ends. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Range",
		meta = (EditConditionHides, EditCondition = "EndKind == ESplinelayRangeEnd::To"))
	FSplinelayStation To;
};

/** Each piece draws a value between these two. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayInterval
{
	GENERATED_BODY()

	FSplinelayInterval() = default;
	FSplinelayInterval(double InFrom, double InTo) : From(InFrom), To(InTo)
	{
	}

	/** One end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Interval")
	double From = 0.0;

	/** The other end. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Interval")
	double To = 0.0;
};

/** What a ray may hit. The highest hit counts. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayGroundOn
{
	GENERATED_BODY()

	/** Landscapes, Splinelay Map Actors, and actors with the tag SplinelayTerrain. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bTerrain = true;

	/** Any other actor that no Splinelay actor made. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bProps = false;

	/** This actor's earlier lofts and layers that have collision. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bLayers = false;

	/** Splinelay actors of a lower Order. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	bool bSplines = false;

	/** Of terrain and props. None is World Static. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Surfaces")
	TArray<TEnumAsByte<EObjectTypeQuery>> ObjectTypes;
};

/** Names one piece, for as long as its section starts at the same point or zone. Pick Piece gives it. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPieceKey
{
	GENERATED_BODY()

	/** The id that the actor gave the layer, row or fill. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	int64 LayerId = 1;

	/** Layer Id is that of an actor row. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	bool bActorRow = false;

	/** Layer Id is that of a fill. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	bool bFill = false;

	/** What its section starts at: a point's id, or a number for the edge of a zone or gap, or for a fill's square. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	int64 Section = 0;

	/** What the piece is for. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	ESplinelayRole Role = ESplinelayRole::Ordinary;

	/** Counted from the section's start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key", meta = (ClampMin = "0"))
	int32 Ordinal = 0;
};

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

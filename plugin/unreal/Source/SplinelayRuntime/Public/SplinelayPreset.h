#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "SplinelayLayer.h"
#include "SplinelayPreset.generated.h"

/** A look, such as a road or a fence, that can be applied to any Splinelay actor. */
UCLASS(BlueprintType)
class SPLINELAYRUNTIME_API USplinelayPreset : public UDataAsset
{
	GENERATED_BODY()

public:
	/** Leaves the mode to each layer, or forces one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayMode Mode = ESplinelayMode::PerLayer;

	/** How pieces turn about the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayOrientation Orientation = ESplinelayOrientation::Upright;

	/** The mesh configurations. Each lays one mesh along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayLayer> MeshLayers;

	/** Each places actors of one class along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayActorRow> ActorRows;
};

#pragma once

#include "CoreMinimal.h"
#include "Engine/DataAsset.h"
#include "SplinelayLayer.h"
#include "SplinelayLoft.h"
#include "SplinelayPreset.generated.h"

/** A look, such as a road or a fence, that any Splinelay actor can follow. */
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

	/** Each sweeps a profile along the spline. They are built before the layers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayLoft> Lofts;

	/** The mesh configurations. Each lays one mesh along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayLayer> MeshLayers;

	/** Each places actors of one class along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayActorRow> ActorRows;

	/** The zones that the layers name. Each actor says where they are, unless a rule finds them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayZone> Zones;

	/** The channels that the layers name. An actor may give them keys of its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayChannel> Channels;

	/** The corridor that the actor keeps free. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	FSplinelayClearing Clearing;

#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent) override;
#endif
};

/** A preset as an actor last saw it. Where the actor differs from this, it overrides the preset. */
USTRUCT()
struct SPLINELAYRUNTIME_API FSplinelayInherited
{
	GENERATED_BODY()

	UPROPERTY()
	ESplinelayMode Mode = ESplinelayMode::PerLayer;

	UPROPERTY()
	ESplinelayOrientation Orientation = ESplinelayOrientation::Upright;

	UPROPERTY()
	TArray<FSplinelayLoft> Lofts;

	UPROPERTY()
	TArray<FSplinelayLayer> MeshLayers;

	UPROPERTY()
	TArray<FSplinelayActorRow> ActorRows;

	UPROPERTY()
	TArray<FSplinelayZone> Zones;

	UPROPERTY()
	TArray<FSplinelayChannel> Channels;

	UPROPERTY()
	FSplinelayClearing Clearing;
};

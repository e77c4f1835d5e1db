#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayPreset.h"
#include "SplinelaySceneActor.generated.h"

/** Keeps what an imported scene file says beyond its splines and junctions, for play and for the next export. */
UCLASS(NotPlaceable)
class SPLINELAYRUNTIME_API ASplinelaySceneActor : public AActor
{
	GENERATED_BODY()

public:
	ASplinelaySceneActor();

	/** The side of the road that this world's lanes keep to, unless it calls Set Traffic. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayTraffic Traffic = ESplinelayTraffic::Right;

	/** The scene file. The paths of its meshes, textures and ground start at its folder. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Splinelay")
	FString File;

	/** How to bring the scene's ground into the level. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Splinelay", meta = (MultiLine = true))
	FString Ground;

	/** The meshes that the scene's overrides and junctions name. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayNamedAsset> NamedMeshes;

	/** The materials that they name. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Name"))
	TArray<FSplinelayNamedAsset> NamedMaterials;

	/** The scene without its splines, presets and junctions. */
	UPROPERTY()
	FString KeptText;

	virtual void Serialize(FArchive& Archive) override;
	virtual void PostRegisterAllComponents() override;
	virtual bool IsEditorOnly() const override;
};

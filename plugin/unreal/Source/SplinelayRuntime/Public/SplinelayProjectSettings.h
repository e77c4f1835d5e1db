#pragma once

#include "CoreMinimal.h"
#include "Engine/DeveloperSettings.h"
#include "SplinelayEnums.h"
#include "SplinelayProjectSettings.generated.h"

/** What all Splinelay actors share. None of it changes their components. */
UCLASS(Config = Game, DefaultConfig, meta = (DisplayName = "Splinelay"))
class SPLINELAYRUNTIME_API USplinelayProjectSettings : public UDeveloperSettings
{
	GENERATED_BODY()

public:
	/** The most that one spline's pieces, or its baked triangles, may take. Above it a rebuild fails. */
	UPROPERTY(Config, EditAnywhere, Category = "Splinelay",
		meta = (Units = "Megabytes", ClampMin = "1", ConfigRestartRequired = true))
	int32 MemoryBudget = 2048;

	/** Spreads each rebuild over the task system's threads. */
	UPROPERTY(Config, EditAnywhere, Category = "Splinelay", meta = (ConfigRestartRequired = true))
	bool bParallel = true;

	/** The instructions that the library may use. */
	UPROPERTY(Config, EditAnywhere, Category = "Splinelay", meta = (ConfigRestartRequired = true))
	ESplinelaySimd Simd = ESplinelaySimd::Best;

	/** The side of the road that the lanes keep to, in each world that has not called Set Traffic. */
	UPROPERTY(Config, EditAnywhere, Category = "Splinelay")
	ESplinelayTraffic Traffic = ESplinelayTraffic::Right;
};

#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "SplinelayLibrary.generated.h"

class AActor;

/** What the Splinelay actors of a world share: its ground, and the corridors that they clear. */
UCLASS()
class SPLINELAYRUNTIME_API USplinelayLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Rebuilds what stands on the ground within a box of the world, as after digging or streaming. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay", meta = (WorldContext = "WorldContext"))
	static void GroundChanged(const UObject* WorldContext, const FVector& Min, const FVector& Max);

	/** Rebuilds all that stands on the ground. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay", meta = (WorldContext = "WorldContext"))
	static void GroundChangedEverywhere(const UObject* WorldContext);

	/** Whether a location is in the corridor of any Splinelay actor, so that nothing should be scattered there. */
	UFUNCTION(BlueprintPure, Category = "Splinelay", meta = (WorldContext = "WorldContext"))
	static bool IsCleared(const UObject* WorldContext, const FVector& Location);

	/** The locations that are in no corridor, in their order. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay", meta = (WorldContext = "WorldContext"))
	static TArray<FVector> RemoveCleared(const UObject* WorldContext, const TArray<FVector>& Locations);

	/** The seed that an actor row gave this actor, for varying its parts. Zero for any other actor. */
	UFUNCTION(BlueprintPure, Category = "Splinelay", meta = (DefaultToSelf = "Actor"))
	static int32 GetActorSeed(const AActor* Actor);
};

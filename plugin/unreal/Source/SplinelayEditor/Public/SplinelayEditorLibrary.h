#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "SplinelayEditorLibrary.generated.h"

class ASplinelayActor;
class USplinelayPreset;
class UStaticMesh;

/** Makes assets from Splinelay actors. Each gets a name that is not taken, and is left for you to save. */
UCLASS()
class SPLINELAYEDITOR_API USplinelayEditorLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Merges all the actor's layers into a static mesh whose origin is the actor's. None if there is nothing to merge.
	 */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static UStaticMesh* MergeToStaticMesh(ASplinelayActor* Actor, const FString& Folder = TEXT("/Game/Splinelay"));

	/** Makes a preset of the actor's look, and sets it as the actor's Preset. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static USplinelayPreset* CreatePreset(ASplinelayActor* Actor, const FString& Folder = TEXT("/Game/Splinelay"));
};

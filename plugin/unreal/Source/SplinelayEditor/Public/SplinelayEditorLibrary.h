#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "SplinelaySceneFile.h"
#include "SplinelayEditorLibrary.generated.h"

class ASplinelayActor;
class USplinelayPreset;
class UStaticMesh;

/** Splinelay's editor commands. The assets that they make are left for you to save. */
UCLASS()
class SPLINELAYEDITOR_API USplinelayEditorLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Turns the actor into plain actors with static meshes, as one undo step. False after an error, which is logged.
	 */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static bool BakeInPlace(ASplinelayActor* Actor);

	/** Deletes the actor's baked actors, and gives it live components again. The static meshes stay. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static bool Unbake(ASplinelayActor* Actor);

	/** Merges all the actor's layers into a static mesh whose origin is the actor's. None if there is nothing to merge.
	 */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static UStaticMesh* MergeToStaticMesh(ASplinelayActor* Actor, const FString& Folder = TEXT("/Game/Splinelay"));

	/** Makes a preset of the actor's look, and sets it as the actor's Preset. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static USplinelayPreset* CreatePreset(ASplinelayActor* Actor, const FString& Folder = TEXT("/Game/Splinelay"));

	/** Adds a scene file's splines and junctions to the open level as one undo step, and its presets to the folder. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static FSplinelaySceneResult ImportScene(const FString& File, const FString& Folder = TEXT("/Game/Splinelay"));

	/** Writes the open level's loaded splines and junctions as a scene file, for the command and other engines. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	static FSplinelaySceneResult ExportScene(const FString& File);
};

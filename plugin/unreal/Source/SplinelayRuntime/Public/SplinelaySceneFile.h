// A world's splines and junctions, to and from the scene files that the command and other engines read.
#pragma once

#include "CoreMinimal.h"
#include "SplinelaySceneFile.generated.h"

class AActor;
class USplinelayPreset;
class UWorld;

/** What came of importing or exporting a scene. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelaySceneResult
{
	GENERATED_BODY()

	/** If it is false, the level and the files are as they were. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Scene")
	bool bSucceeded = false;

	/** Why it failed, or else what is left for you to do and what could not be carried over. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Scene")
	TArray<FString> Messages;

	/** The actors of the splines and then of the junctions, in the file's order. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Scene")
	TArray<TObjectPtr<AActor>> Actors;
};

#if WITH_EDITOR
namespace Splinelay
{
/** Makes a new asset, and has it filled. The name is short, and has only letters, digits and underscores. */
using FPresetMaker =
	TFunctionRef<USplinelayPreset*(const FString& Name, const TFunctionRef<void(USplinelayPreset&)>& Fill)>;

/** The caller opens the transaction. A relative path starts at the project's folder. */
SPLINELAYRUNTIME_API FSplinelaySceneResult ImportScene(
	UWorld& World, const FString& File, const FPresetMaker& MakePreset);
SPLINELAYRUNTIME_API FSplinelaySceneResult ExportScene(UWorld& World, const FString& File);
} // namespace Splinelay
#endif

#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayLog.h"

namespace Splinelay
{
/** Logs only those that are new: a drag would repeat them in every frame. */
inline void ReplaceWarnings(const AActor& Actor, TArray<FString>& Warnings, TArray<FString> Current)
{
	for (const FString& Text : Current)
	{
		if (!Warnings.Contains(Text))
		{
			UE_LOG(LogSplinelay, Warning, TEXT("%s: %s"), *Actor.GetActorNameOrLabel(), *Text);
		}
	}
	Warnings = MoveTemp(Current);
}
} // namespace Splinelay

// What a preset's file says beyond the library's settings: Unreal's own, and what is only kept for the next save.
#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/preset.h"

class USplinelayPreset;

namespace Splinelay
{
/** A property holds extras as keys and values in turn. */
TArray<FString> PackExtras(const splinelay::host::Extras& Extras);
splinelay::host::Extras UnpackExtras(const TArray<FString>& Packed);

/** Comes after TakePreset. A template that the project lacks gets a warning, and is kept for saving. */
void TakeExtras(const splinelay::host::Preset& From, USplinelayPreset& Out);

void GiveExtras(const USplinelayPreset& From, splinelay::host::Preset& Out);
} // namespace Splinelay

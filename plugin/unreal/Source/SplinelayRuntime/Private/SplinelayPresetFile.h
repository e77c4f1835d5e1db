// Preset assets, to and from the presets of the host layer, which files hold.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayNamedAssets.h"

namespace Splinelay
{
FNameTables GetTables(USplinelayPreset& Preset);

/** Replaces the asset's settings, and adds what is missing or cannot be used to its Warnings. */
void OpenPreset(const host::Preset& Text, USplinelayPreset& Out);

/** Fills the text that the namer was made for. Its entries keep the ids that they have in the asset. */
void DescribePreset(const USplinelayPreset& From, FAssetNamer& Namer, host::Preset& Text, TArray<FString>& OutErrors);

/** Calls Visit with the lofts, the layers, the rows and the fills of an input. */
template <typename VisitType> void ForEachList(host::Input& Input, const VisitType& Visit)
{
	Visit(Input.lofts);
	Visit(Input.layers);
	Visit(Input.actor_rows);
	Visit(Input.fills);
}
} // namespace Splinelay

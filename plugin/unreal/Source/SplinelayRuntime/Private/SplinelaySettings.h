// The settings' structs, in the host layer's terms. Meshes are left to the caller.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayLayer.h"
#include "SplinelayLoft.h"
#include "splinelay/host/settings.h"

#include <type_traits>

class FSplinelayAssets;

namespace Splinelay
{
namespace host = splinelay::host;

/** Reads each entry of a list. */
template <typename FromType, typename ReadType, typename... ArgumentTypes>
auto ReadEach(const TArray<FromType>& List, ReadType Read, ArgumentTypes&... Arguments)
{
	std::vector<std::invoke_result_t<ReadType, const FromType&, ArgumentTypes&...>> Result;
	for (const FromType& From : List)
	{
		Result.push_back(Read(From, Arguments...));
	}
	return Result;
}

host::Zone ReadZone(const FSplinelayZone& From);
host::Channel ReadChannel(const FSplinelayChannel& From);
host::Clearing ReadClearing(const FSplinelayClearing& From);
host::Override ReadOverride(const FSplinelayOverride& From, FSplinelayAssets& Assets);
host::Layer ReadLayer(const FSplinelayLayer& From, FSplinelayAssets& Assets);
host::ActorRow ReadActorRow(const FSplinelayActorRow& From, FSplinelayAssets& Assets);
host::Loft ReadLoft(const FSplinelayLoft& From, FSplinelayAssets& Assets);
SplinelayPieceKey ReadPieceKey(const FSplinelayPieceKey& From);

/** The code point that a tag starts with, and how many it has. */
std::pair<uint32, int32> DecodeTag(const FString& Tag);
} // namespace Splinelay

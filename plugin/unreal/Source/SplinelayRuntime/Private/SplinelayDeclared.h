// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "SplinelayActor.h"
#include "SplinelayValueConverters.h"

namespace Splinelay
{

void Give(const FSplinelayZone& From, host::Zone& Out, FSplinelayAssets& Assets);
void Take(const host::Zone& From, FSplinelayZone& Out, const FPresetAssets& Preset);
void Give(const FSplinelayChannelKey& From, SplinelayChannelKey& Out, FSplinelayAssets& Assets);
void Take(const SplinelayChannelKey& From, FSplinelayChannelKey& Out, const FPresetAssets& Preset);
void Give(const FSplinelayChannel& From, host::Channel& Out, FSplinelayAssets& Assets);
void Take(const host::Channel& From, FSplinelayChannel& Out, const FPresetAssets& Preset);
void Give(const FSplinelayZoneFilter& From, host::ZoneFilter& Out, FSplinelayAssets& Assets);
void Take(const host::ZoneFilter& From, FSplinelayZoneFilter& Out, const FPresetAssets& Preset);
void Give(const FSplinelayClearing& From, host::Clearing& Out, FSplinelayAssets& Assets);
void Take(const host::Clearing& From, FSplinelayClearing& Out, const FPresetAssets& Preset);
void Give(const FSplinelayDrive& From, host::Drive& Out, FSplinelayAssets& Assets);
void Take(const host::Drive& From, FSplinelayDrive& Out, const FPresetAssets& Preset);
void Give(const FSplinelayGround& From, host::Ground& Out, FSplinelayAssets& Assets);
void Take(const host::Ground& From, FSplinelayGround& Out, const FPresetAssets& Preset);
void Give(const FSplinelayCustomValue& From, host::CustomValue& Out, FSplinelayAssets& Assets);
void Take(const host::CustomValue& From, FSplinelayCustomValue& Out, const FPresetAssets& Preset);
void Give(const FSplinelayRandom& From, host::Random& Out, FSplinelayAssets& Assets);
void Take(const host::Random& From, FSplinelayRandom& Out, const FPresetAssets& Preset);
void Give(const FSplinelayLink& From, host::Link& Out, FSplinelayAssets& Assets);
void Take(const host::Link& From, FSplinelayLink& Out, const FPresetAssets& Preset);
void Give(const FSplinelayPiece& From, host::Piece& Out, FSplinelayAssets& Assets);
void Take(const host::Piece& From, FSplinelayPiece& Out, const FPresetAssets& Preset);
void Give(const FSplinelayMaterialRange& From, host::MaterialRange& Out, FSplinelayAssets& Assets);
void Take(const host::MaterialRange& From, FSplinelayMaterialRange& Out, const FPresetAssets& Preset);
void Give(const FSplinelaySlotMaterial& From, host::SlotMaterial& Out, FSplinelayAssets& Assets);
void Take(const host::SlotMaterial& From, FSplinelaySlotMaterial& Out, const FPresetAssets& Preset);
void Give(const FSplinelayLayer& From, host::Layer& Out, FSplinelayAssets& Assets);
void Take(const host::Layer& From, FSplinelayLayer& Out, const FPresetAssets& Preset);
void Give(const FSplinelayActorRow& From, host::ActorRow& Out, FSplinelayAssets& Assets);
void Take(const host::ActorRow& From, FSplinelayActorRow& Out, const FPresetAssets& Preset);
void Give(const FSplinelayOverride& From, host::Override& Out, FSplinelayAssets& Assets);
void Take(const host::Override& From, FSplinelayOverride& Out, const FPresetAssets& Preset);
void Give(const FSplinelayLoftGround& From, host::LoftGround& Out, FSplinelayAssets& Assets);
void Take(const host::LoftGround& From, FSplinelayLoftGround& Out, const FPresetAssets& Preset);
void Give(const FSplinelayProfileGroup& From, host::ProfileGroup& Out, FSplinelayAssets& Assets);
void Take(const host::ProfileGroup& From, FSplinelayProfileGroup& Out, const FPresetAssets& Preset);
void Give(const FSplinelayProfilePoint& From, host::ProfilePoint& Out, FSplinelayAssets& Assets);
void Take(const host::ProfilePoint& From, FSplinelayProfilePoint& Out, const FPresetAssets& Preset);
void Give(const FSplinelayLoft& From, host::Loft& Out, FSplinelayAssets& Assets);
void Take(const host::Loft& From, FSplinelayLoft& Out, const FPresetAssets& Preset);
void Give(const ASplinelayActor& From, host::SplineSettings& Out, FSplinelayAssets& Assets);
void Take(const host::SplineSettings& From, ASplinelayActor& Out, const FPresetAssets& Preset);
void Give(const FSplinelayLanes& From, host::Lanes& Out, FSplinelayAssets& Assets);
void Take(const host::Lanes& From, FSplinelayLanes& Out, const FPresetAssets& Preset);
void Give(const FSplinelayRoad& From, host::Road& Out, FSplinelayAssets& Assets);
void Take(const host::Road& From, FSplinelayRoad& Out, const FPresetAssets& Preset);
void Give(const FSplinelaySocket& From, host::Socket& Out, FSplinelayAssets& Assets);
void Take(const host::Socket& From, FSplinelaySocket& Out, const FPresetAssets& Preset);
void Give(const FSplinelayJunction& From, host::Junction& Out, FSplinelayAssets& Assets);
void Take(const host::Junction& From, FSplinelayJunction& Out, const FPresetAssets& Preset);
void Give(const FSplinelayFollowGround& From, host::FollowGround& Out, FSplinelayAssets& Assets);
void Take(const host::FollowGround& From, FSplinelayFollowGround& Out, const FPresetAssets& Preset);
void Give(const FSplinelayPaint& From, host::Paint& Out, FSplinelayAssets& Assets);
void Take(const host::Paint& From, FSplinelayPaint& Out, const FPresetAssets& Preset);
void Give(const FSplinelayEarthworks& From, host::Earthworks& Out, FSplinelayAssets& Assets);
void Take(const host::Earthworks& From, FSplinelayEarthworks& Out, const FPresetAssets& Preset);
void Give(const FSplinelayLand& From, host::Land& Out, FSplinelayAssets& Assets);
void Take(const host::Land& From, FSplinelayLand& Out, const FPresetAssets& Preset);
void Give(const FSplinelayFillGround& From, host::FillGround& Out, FSplinelayAssets& Assets);
void Take(const host::FillGround& From, FSplinelayFillGround& Out, const FPresetAssets& Preset);
void Give(const FSplinelayFill& From, host::Fill& Out, FSplinelayAssets& Assets);
void Take(const host::Fill& From, FSplinelayFill& Out, const FPresetAssets& Preset);

} // namespace Splinelay

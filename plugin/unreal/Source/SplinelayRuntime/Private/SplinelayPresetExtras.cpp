#include "SplinelayPresetExtras.h"

#include "SplinelayConvert.h"
#include "SplinelayPreset.h"

#include <type_traits>

namespace Splinelay
{
using FExtras = splinelay::host::Extras;

static constexpr const char* OrientationKey = "engine.unreal.orientation";

static TArray<FString> PackExtras(const FExtras& Extras)
{
	TArray<FString> Packed;
	for (const auto& [Key, Value] : Extras)
	{
		Packed.Add(ToUnreal(Key));
		Packed.Add(ToUnreal(Value));
	}
	return Packed;
}

static FExtras UnpackExtras(const TArray<FString>& Packed)
{
	FExtras Extras;
	for (int32 Index = 0; Index + 1 < Packed.Num(); Index += 2)
	{
		Extras[ToLibrary(Packed[Index])] = ToLibrary(Packed[Index + 1]);
	}
	return Extras;
}

/** Visits each template of a loft, a layer or a row, with its key. */
template <typename EntryType, typename VisitType> static void ForEachTemplate(EntryType& Entry, const VisitType& Visit)
{
	if constexpr (std::is_same_v<std::remove_const_t<EntryType>, FSplinelayLoft>)
	{
		Visit("engine.unreal.chunk_template", Entry.Template);
	}
	else if constexpr (std::is_same_v<std::remove_const_t<EntryType>, FSplinelayLayer>)
	{
		Visit("engine.unreal.instances_template", Entry.Template.Instances);
		Visit("engine.unreal.segment_template", Entry.Template.Segment);
		Visit("engine.unreal.chunk_template", Entry.Template.Chunk);
	}
}

/** Returns whether the project has such a class. */
template <typename ComponentType> static bool LoadTemplate(const FString& Path, TSubclassOf<ComponentType>& Out)
{
	Out = LoadClass<ComponentType>(nullptr, *Path);
	return Out.Get() != nullptr;
}

template <typename EntryType>
static void TakeEachExtras(const std::map<size_t, FExtras>& From, TArray<EntryType>& Out, TArray<FString>& OutWarnings)
{
	for (const auto& [Index, Own] : From)
	{
		FExtras Left = Own;
		EntryType& Entry = Out[static_cast<int32>(Index)];
		ForEachTemplate(Entry,
			[&](const char* Key, auto& Template)
			{
				if (Left.count(Key) == 0 || LoadTemplate(ToUnreal(Left[Key]), Template))
				{
					Left.erase(Key);
					return;
				}
				OutWarnings.Add(FString::Printf(
					TEXT("The project has no template %s. It is kept for saving."), *ToUnreal(Left[Key])));
			});
		Entry.FileExtras = PackExtras(Left);
	}
}

template <typename EntryType> static void GiveEachExtras(const TArray<EntryType>& From, std::map<size_t, FExtras>& Out)
{
	for (int32 Index = 0; Index < From.Num(); ++Index)
	{
		FExtras& Own = Out[static_cast<size_t>(Index)] = UnpackExtras(From[Index].FileExtras);
		ForEachTemplate(From[Index],
			[&](const char* Key, const auto& Template)
			{
				if (const UClass* Class = Template.Get())
				{
					Own[Key] = ToLibrary(Class->GetPathName());
				}
			});
	}
}

void TakeExtras(const splinelay::host::Preset& From, USplinelayPreset& Out)
{
	FExtras Left = From.extras;
	const auto Orientation = Left.extract(OrientationKey);
	const bool bTransport = Orientation && Orientation.mapped() == "transport";
	Out.Orientation = bTransport ? ESplinelayOrientation::Transport : ESplinelayOrientation::Upright;
	Out.FileExtras = PackExtras(Left);
	TakeEachExtras(From.loft_extras, Out.Lofts, Out.Warnings);
	TakeEachExtras(From.layer_extras, Out.MeshLayers, Out.Warnings);
	TakeEachExtras(From.actor_row_extras, Out.ActorRows, Out.Warnings);
}

void GiveExtras(const USplinelayPreset& From, splinelay::host::Preset& Out)
{
	Out.extras = UnpackExtras(From.FileExtras);
	if (From.Orientation == ESplinelayOrientation::Transport)
	{
		Out.extras[OrientationKey] = "transport";
	}
	GiveEachExtras(From.Lofts, Out.loft_extras);
	GiveEachExtras(From.MeshLayers, Out.layer_extras);
	GiveEachExtras(From.ActorRows, Out.actor_row_extras);
}
} // namespace Splinelay

// How an actor follows its preset. It holds a whole copy, and remembers the preset as it last saw it. A setting that
// is still as remembered takes the preset's new value, and any other is an override.
#include "SplinelayPreset.h"

#include "SplinelayActor.h"
#include "SplinelayConvert.h"
#include "SplinelayLevel.h"
#include "SplinelayLog.h"
#include "SplinelayState.h"
#include "UObject/UnrealType.h"

#include <algorithm>

namespace Splinelay
{
/** Returns whether Own overrides anything. Lists are taken or kept whole. */
static bool MergeStruct(const UScriptStruct* Struct, void* Own, const void* Seen, const void* Now)
{
	bool bOverrides = false;
	for (TFieldIterator<FProperty> It(Struct); It; ++It)
	{
		const FProperty* Property = *It;
		if (const FStructProperty* Inner = CastField<FStructProperty>(Property))
		{
			bOverrides |= MergeStruct(Inner->Struct, Inner->ContainerPtrToValuePtr<void>(Own),
				Inner->ContainerPtrToValuePtr<void>(Seen), Inner->ContainerPtrToValuePtr<void>(Now));
		}
		// An id is the actor's own: its Overrides name layers by it.
		else if (Property->GetFName() != FName(TEXT("Id")))
		{
			if (Property->Identical_InContainer(Own, Seen))
			{
				Property->CopyCompleteValue_InContainer(Own, Now);
			}
			else
			{
				bOverrides = true;
			}
		}
	}
	return bOverrides;
}

template <typename StructType> static bool Merge(StructType& Own, const StructType& Seen, const StructType& Now)
{
	return MergeStruct(StructType::StaticStruct(), &Own, &Seen, &Now);
}

/** Each entry's name, and how many earlier entries have it too. */
using FEntryNames = std::vector<std::pair<std::string, size_t>>;

template <typename EntryType> static FEntryNames GetNames(const TArray<EntryType>& List)
{
	FEntryNames Names;
	for (const EntryType& Entry : List)
	{
		const std::string Name = ToLibrary(Entry.Name);
		const auto IsSame = [&Name](const auto& Earlier) { return Earlier.first == Name; };
		Names.emplace_back(Name, std::count_if(Names.begin(), Names.end(), IsSame));
	}
	return Names;
}

static int32 IndexOf(const FEntryNames& Names, const FEntryNames::value_type& Name)
{
	const auto Found = std::find(Names.begin(), Names.end(), Name);
	return Found == Names.end() ? INDEX_NONE : static_cast<int32>(Found - Names.begin());
}

/** Brings Own and Seen up to date, matching entries by name. */
template <typename EntryType>
static void MergeList(
	TArray<EntryType>& Own, TArray<EntryType>& Seen, const TArray<EntryType>& Now, TArray<FString>& OutWarnings)
{
	const FEntryNames OwnNames = GetNames(Own);
	const FEntryNames SeenNames = GetNames(Seen);
	const FEntryNames NowNames = GetNames(Now);
	TArray<EntryType> Merged;
	FEntryNames MergedNames;
	TArray<EntryType> NextSeen = Now;
	for (int32 Index = 0; Index < Own.Num(); ++Index)
	{
		const int32 InSeen = IndexOf(SeenNames, OwnNames[Index]);
		const int32 InNow = IndexOf(NowNames, OwnNames[Index]);
		if (InNow != INDEX_NONE)
		{
			Merge(Own[Index], InSeen != INDEX_NONE ? Seen[InSeen] : EntryType(), Now[InNow]);
		}
		else if (InSeen != INDEX_NONE)
		{
			if (!Merge(Own[Index], Seen[InSeen], Seen[InSeen]))
			{
				continue;
			}
			NextSeen.Add(Seen[InSeen]);
			OutWarnings.Add(FString::Printf(
				TEXT("The preset no longer has \"%s\". It stays because this actor changed it: rename or delete it."),
				*Own[Index].Name));
		}
		Merged.Add(Own[Index]);
		MergedNames.push_back(OwnNames[Index]);
	}

	// The actor's order stands until the preset's changes. Its own entries then come last.
	if (GetNames(NextSeen) != SeenNames)
	{
		TArray<EntryType> Ordered;
		for (int32 Index = 0; Index < Now.Num(); ++Index)
		{
			const int32 InMerged = IndexOf(MergedNames, NowNames[Index]);
			if (InMerged != INDEX_NONE)
			{
				Ordered.Add(Merged[InMerged]);
			}
			// One that the actor has deleted stays deleted.
			else if (IndexOf(SeenNames, NowNames[Index]) == INDEX_NONE)
			{
				Merge(Ordered.AddDefaulted_GetRef(), EntryType(), Now[Index]);
			}
		}
		for (int32 Index = 0; Index < Merged.Num(); ++Index)
		{
			if (IndexOf(NowNames, MergedNames[Index]) == INDEX_NONE)
			{
				Ordered.Add(Merged[Index]);
			}
		}
		Merged = MoveTemp(Ordered);
	}
	Own = MoveTemp(Merged);
	Seen = MoveTemp(NextSeen);
}

template <typename FromType, typename ToType> static void CopySingles(const FromType& From, ToType& To)
{
	To.Mode = From.Mode;
	To.Orientation = From.Orientation;
	To.Priority = From.Priority;
	To.Clearing = From.Clearing;
}

template <typename FromType, typename ToType> static void CopyLook(const FromType& From, ToType& To)
{
	CopySingles(From, To);
	To.Lofts = From.Lofts;
	To.MeshLayers = From.MeshLayers;
	To.ActorRows = From.ActorRows;
}
} // namespace Splinelay

#if WITH_EDITOR
void USplinelayPreset::PostEditChangeProperty(FPropertyChangedEvent& PropertyChangedEvent)
{
	Super::PostEditChangeProperty(PropertyChangedEvent);
	if ((PropertyChangedEvent.ChangeType & EPropertyChangeType::Interactive) == 0)
	{
		FSplinelayLevel::RebuildFollowers(*this);
	}
}
#endif

void ASplinelayActor::FollowPreset()
{
	Mode = Mode == Inherited.Mode ? Preset->Mode : Mode;
	Orientation = Orientation == Inherited.Orientation ? Preset->Orientation : Orientation;
	Priority = Priority == Inherited.Priority ? Preset->Priority : Priority;
	Splinelay::Merge(Clearing, Inherited.Clearing, Preset->Clearing);
	Splinelay::CopySingles(*Preset, Inherited);

	TArray<FString>& Orphans = State->InputWarnings;
	Splinelay::MergeList(Lofts, Inherited.Lofts, Preset->Lofts, Orphans);
	Splinelay::MergeList(MeshLayers, Inherited.MeshLayers, Preset->MeshLayers, Orphans);
	Splinelay::MergeList(ActorRows, Inherited.ActorRows, Preset->ActorRows, Orphans);
	Splinelay::MergeList(Zones, Inherited.Zones, Preset->Zones, Orphans);
	Splinelay::MergeList(Channels, Inherited.Channels, Preset->Channels, Orphans);
}

void ASplinelayActor::ApplyPreset()
{
	if (!Preset)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: choose a Preset to apply."), *GetActorNameOrLabel());
		return;
	}
	if (!CanRebuild())
	{
		return;
	}
	Modify(true);
	Prepare();
	// As if all that the actor has had come from the preset, so that none of it counts as an override.
	Splinelay::CopyLook(*this, Inherited);
	FollowPreset();
	Rebuild();
}

void ASplinelayActor::SaveToPreset()
{
	if (!Preset)
	{
		UE_LOG(LogSplinelay, Warning, TEXT("%s: choose a Preset to save to."), *GetActorNameOrLabel());
		return;
	}
	Preset->Modify(true);
	Splinelay::CopyLook(*this, *Preset);
	Preset->Zones = Zones;
	for (FSplinelayZone& Zone : Preset->Zones)
	{
		Zone.Ranges.Empty();
	}
	Preset->Channels = Channels;
	for (FSplinelayChannel& Channel : Preset->Channels)
	{
		Channel.Keys.RemoveAll([](const FSplinelayChannelKey& Key)
			{ return Key.At.Kind == ESplinelayStationKind::Point || Key.At.Kind == ESplinelayStationKind::Near; });
	}

	Modify(true);
	Splinelay::CopyLook(*Preset, Inherited);
	Inherited.Zones = Preset->Zones;
	Inherited.Channels = Preset->Channels;
	FSplinelayLevel::RebuildFollowers(*Preset);
}

#include "SplinelayRoster.h"

#include "Components/SceneComponent.h"
#include "GameFramework/Actor.h"
#include "SplinelayConvert.h"
#include "splinelay/host/hash.h"

#include <iterator>

void FSplinelayRoster::Enrol(const AActor& Actor, FString& Name)
{
	const auto IsTaken = [this, &Actor](const FString& Wanted)
	{
		// An unloaded actor may still be in memory when it is loaded again.
		const AActor* Bearer = Find(Wanted);
		return Bearer && Bearer != &Actor && Bearer->GetRootComponent()->IsRegistered();
	};
	// A name comes from the path, so that an actor which was saved without one gets the same at each load.
	for (uint32 Attempt = 0; Name.IsEmpty() || IsTaken(Name); ++Attempt)
	{
		const uint64 Hash =
			splinelay::host::Hash().add_all(Splinelay::ToLibrary(Actor.GetPathName())).add(Attempt).value();
		Name = FString::Printf(TEXT("%llu"), Hash);
	}
	Bearers[Splinelay::ToLibrary(Name)] = &Actor;
}

const AActor* FSplinelayRoster::Find(const FString& Name) const
{
	const auto Found = Bearers.find(Splinelay::ToLibrary(Name));
	return Found != Bearers.end() ? Found->second.Get() : nullptr;
}

void FSplinelayRoster::DropInvalid()
{
	for (auto Entry = Bearers.begin(); Entry != Bearers.end();)
	{
		Entry = Entry->second.IsValid() ? std::next(Entry) : Bearers.erase(Entry);
	}
}

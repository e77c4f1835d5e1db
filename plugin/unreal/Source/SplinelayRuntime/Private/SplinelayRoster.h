#pragma once

#include "CoreMinimal.h"
#include "UObject/WeakObjectPtr.h"

#include <map>
#include <string>

class AActor;

/** The unique names of one world's actors. An actor's own name will not do: two sublevels may share it. */
class FSplinelayRoster
{
public:
	/** The actor keeps the name that it saved, unless it has none or another actor bears it, as after a paste. */
	void Enrol(const AActor& Actor, FString& Name);
	/** It gives null for an actor that is deleted or was never loaded. */
	const AActor* Find(const FString& Name) const;
	void DropInvalid();

private:
	std::map<std::string, TWeakObjectPtr<const AActor>> Bearers;
};

#pragma once

#include "CoreMinimal.h"
#include "SplinelayAssets.h"
#include "splinelay/host/junction_actor.h"

/** The part of a junction actor that is never saved. */
struct FSplinelayJunctionState
{
	FSplinelayAssets Assets;
	splinelay::host::JunctionActor Host;

	/** Why the last settings were refused, if they were. */
	FString Error;
	/** An undo restores the actor's saved hash along with its settings, so only this one shows it. */
	int64 InputHash = 0;
	/** A packaged game cannot read its mesh, so the library does not have the junction that was saved. */
	bool bLacksMesh = false;
	/** It was near no junction when the roads last settled. */
	bool bIsAstray = false;
};

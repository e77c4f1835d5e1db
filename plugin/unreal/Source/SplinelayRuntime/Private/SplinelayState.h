#pragma once

#include "CoreMinimal.h"
#include "SplinelayAssets.h"
#include "SplinelayEngine.h"
#include "SplinelayInput.h"
#include "SplinelayModule.h"
#include "SplinelayPointSettings.h"
#include "splinelay/host/shape.h"
#include "splinelay/host/spline_actor.h"

class ASplinelayActor;

/** The part of a Splinelay actor that is never saved. */
struct FSplinelayState
{
	explicit FSplinelayState(USceneComponent& Root)
		: Engine(Root, Assets), Host(FSplinelayRuntimeModule::Get().GetLibraryWorld(), Engine)
	{
	}

	/** Gives the actor's input with its Point Settings, and with the result of its shape steps if it previews those. */
	FSplinelayInput ReadInput(const ASplinelayActor& Actor, ESplinelayPurpose Purpose);

	/** What the actor's shape steps make of its spline. */
	splinelay::host::Shape RunShapeSteps(const ASplinelayActor& Actor, splinelay::host::Status& OutStatus);

	/** Lays the actor out with other triangles than its components need. Call it after a rebuild that succeeded. */
	splinelay::host::Layout LayOut(ASplinelayActor& Actor, ESplinelayPurpose Purpose, FString& OutError);

	/** Hashes the last layout, and the meshes that a bake of it would hold a copy of. */
	int64 Fingerprint() const;

	/** Something calls for another result than the saved one, even if some of its surroundings are missing. */
	void NoteChange()
	{
		bAsLoaded = false;
		bAsSaved = false;
	}

	FSplinelayAssets Assets;
	FSplinelayEngine Engine;
	splinelay::host::SplineActor Host;

	/** The actor's Point Settings in the order of its points, or nothing if it has none. */
	TArray<FSplinelayPointSettings> SettingsOfPoints;
	/** What was wrong with the last input, before the library saw it. */
	FString InputError;
	FString UnreadableMesh;
	/** From following the preset, and previewing the shape. */
	TArray<FString> InputWarnings;
	/** Its level knows it. */
	bool bAwake = false;
	/** The library has the triangles of all its layers, for other actors to land on. */
	bool bIsGround = false;
	/** The level does not have all of the base terrain that its saved components were laid on. */
	bool bLacksBase = false;
	/** Its last input lays something in a steep zone, and only a level with a terrain finds those. */
	bool bUsesSteepZones = false;
	/** Nothing has called for another result than the one that it was loaded with. */
	bool bAsLoaded = true;
	/** Nothing has called for another result since the last one was shown, or since the load. */
	bool bAsSaved = true;
	/** It keeps its saved components until the level finds all its saved neighbours built and settled. */
	bool bAwaitsNeighbours = false;
	/** This box of the world holds the path of its last input, but for attached ends. */
	FBox Extent{FVector::ZeroVector, FVector::ZeroVector};
	/** These three are of the last input, and are saved once its result is shown. */
	int64 InputHash = 0;
	int32 SupportCount = 0;
	TArray<FString> Neighbours;
	bool bPolling = false;
	/** Spawning a child actor runs the user's code, which may ask for another rebuild. */
	bool bApplying = false;
	bool bReporting = false;
};

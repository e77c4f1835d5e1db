#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/settings.h"

class ASplinelayActor;
class FSplinelayAssets;

enum class ESplinelayPurpose : uint8
{
	Components,
	MergedMesh,
};

/** An actor's spline and settings, in the host layer's terms. */
struct FSplinelayInput
{
	FSplinelayInput(const ASplinelayActor& Actor, FSplinelayAssets& Assets, ESplinelayPurpose Purpose);

	splinelay::host::Input Input;
	/** Why a mesh was refused. If it is not empty, Input is incomplete. */
	FString Error;
	/** The name of a mesh whose triangles cannot be read. If there is one, no mesh in Input has triangles. */
	FString UnreadableMesh;
};

#pragma once

#include "CoreMinimal.h"
#include "SplinelayAssets.h"
#include "SplinelayLanding.h"
#include "splinelay/host/settings.h"

class ASplinelayActor;
class UStaticMesh;

enum class ESplinelayPurpose : uint8
{
	Components,
	MergedMesh,
	BakeInPlace,
};

/** An actor's spline and settings, in the host layer's terms. */
class FSplinelayInput
{
public:
	/** bIsGround says that other actors land on it. */
	FSplinelayInput(
		const ASplinelayActor& InActor, FSplinelayAssets& InAssets, ESplinelayPurpose InPurpose, bool bIsGround);

	splinelay::host::Input Input;
	/** Why a setting was refused. If it is not empty, Input is incomplete. */
	FString Error;
	/** The name of a mesh that may have to be baked, but whose triangles cannot be read. */
	FString UnreadableMesh;

private:
	/** What a layer or a fill does with a mesh. */
	struct FUse
	{
		bool bIsBaked = false;
		bool bIsGround = false;
		/** Where it lies depends on the lowest part of the mesh. */
		bool bStands = false;
	};

	FUse GetLayerUse(int32 Index, ESplinelayRole Role) const;
	FUse GetFillUse(int32 Index) const;
	ESplinelayTriangles ChooseTriangles(const UStaticMesh& Mesh, const FUse& Use);
	/** Of a layer, a fill, a piece or an override. One that has no use needs only its bounds. */
	template <typename SourceType>
	splinelay::host::Mesh AddMesh(const SourceType& Source, const std::optional<FUse>& Use, const FString& Field);
	/** Of all the layers or all the fills. GetUse takes a place in the list and a role. */
	template <typename EntryType, typename OutType, typename GetUseType>
	void AddMeshes(const TArray<EntryType>& List, std::vector<OutType>& Out, const TCHAR* Field, GetUseType GetUse);
	void AddOverrideMeshes();
	void CheckActorClasses();

	const ASplinelayActor& Actor;
	FSplinelayAssets& Assets;
	ESplinelayPurpose Purpose;
	Splinelay::FLandedOn LandedOn;
};

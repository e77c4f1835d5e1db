#include "SplinelayStyle.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "Engine/CollisionProfile.h"
#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "PhysicsEngine/BodySetup.h"
#include "ProceduralMeshComponent.h"
#include "SplinelayAssets.h"

namespace Splinelay
{
static ECollisionEnabled::Type ToCollisionEnabled(SplinelayCollision Collision)
{
	switch (Collision)
	{
	case SPLINELAY_COLLISION_QUERY_AND_PHYSICS:
		return ECollisionEnabled::QueryAndPhysics;
	case SPLINELAY_COLLISION_QUERY_ONLY:
		return ECollisionEnabled::QueryOnly;
	case SPLINELAY_COLLISION_PHYSICS_ONLY:
		return ECollisionEnabled::PhysicsOnly;
	default:
		return ECollisionEnabled::NoCollision;
	}
}

static void ApplyCollision(UPrimitiveComponent& Component, const splinelay::host::Style& Style, const UStaticMesh* Mesh)
{
	const UBodySetup* Body = Mesh ? Mesh->GetBodySetup() : nullptr;
	if (Style.response != SPLINELAY_RESPONSE_PROFILE || !Body)
	{
		Component.SetCollisionResponseToAllChannels(
			Style.response == SPLINELAY_RESPONSE_IGNORE_ALL ? ECR_Ignore : ECR_Block);
	}
	else if (Body->DefaultInstance.GetCollisionProfileName() == UCollisionProfile::CustomCollisionProfileName)
	{
		Component.SetCollisionObjectType(Body->DefaultInstance.GetObjectType());
		Component.SetCollisionResponseToChannels(Body->DefaultInstance.GetResponseToChannels());
	}
	else
	{
		Component.SetCollisionProfileName(Body->DefaultInstance.GetCollisionProfileName(), true);
	}
	// Last, because a profile sets this too.
	Component.SetCollisionEnabled(ToCollisionEnabled(Style.collision));
}

/** A chunk's collision is cooked only while it is wanted. */
static void EnableSectionCollision(UProceduralMeshComponent& Chunk, bool bEnable)
{
	for (int32 Index = 0; Index < Chunk.GetNumSections(); ++Index)
	{
		if (Chunk.GetProcMeshSection(Index)->bEnableCollision != bEnable)
		{
			FProcMeshSection Section = *Chunk.GetProcMeshSection(Index);
			Section.bEnableCollision = bEnable;
			Chunk.SetProcMeshSection(Index, Section);
		}
	}
}

void ApplyStyle(UPrimitiveComponent& Component, const splinelay::host::Style& Style, const FSplinelayAssets& Assets)
{
	UStaticMesh* Mesh = Assets.Find<UStaticMesh>(Style.asset);
	if (UStaticMeshComponent* StaticMeshComponent = Cast<UStaticMeshComponent>(&Component))
	{
		StaticMeshComponent->SetStaticMesh(Mesh);
	}
	if (UProceduralMeshComponent* Chunk = Cast<UProceduralMeshComponent>(&Component))
	{
		EnableSectionCollision(*Chunk, Style.collision != SPLINELAY_COLLISION_NONE);
	}

	CastChecked<UMeshComponent>(&Component)->EmptyOverrideMaterials();
	int32 Slot = 0;
	for (const SplinelayHandle Handle : Style.materials)
	{
		// The mesh's own material is not overridden, so that a change to the asset shows at once.
		UMaterialInterface* Material = Assets.Find<UMaterialInterface>(Handle);
		if (Material != Component.GetMaterial(Slot))
		{
			Component.SetMaterial(Slot, Material);
		}
		++Slot;
	}

	if (UInstancedStaticMeshComponent* Instances = Cast<UInstancedStaticMeshComponent>(&Component))
	{
		Instances->SetCullDistances(0, static_cast<int32>(FMath::Min<double>(Style.cull_distance, MAX_int32)));
	}
	else
	{
		Component.SetCullDistance(static_cast<float>(Style.cull_distance));
	}
	if (Style.is_loft)
	{
		Component.SetVisibility(Style.visible, false);
		Component.SetTranslucentSortPriority(Style.draw_order);
	}
	Component.SetReceivesDecals(Style.receive_decals);
	Component.SetCastShadow(Style.cast_shadows);
	ApplyCollision(Component, Style, Mesh);
}
} // namespace Splinelay

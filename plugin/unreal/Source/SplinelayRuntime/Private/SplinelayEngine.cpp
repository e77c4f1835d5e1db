#include "SplinelayEngine.h"

#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "SplinelayAssets.h"
#include "SplinelayBaking.h"
#include "SplinelayBaseSamples.h"
#include "SplinelayBend.h"
#include "SplinelayComponents.h"
#include "SplinelayConvert.h"
#include "SplinelayModule.h"
#include "SplinelayStyle.h"
#include "SplinelayTrace.h"

#include <cmath>

namespace Splinelay
{
/** Null if the component is not of one of our classes. */
static FString* FindLabelText(USceneComponent& Component)
{
	const auto Find = [](auto* Ours) { return Ours ? &Ours->SplinelayLabel : nullptr; };
	for (FString* Text :
		{Find(Cast<USplinelaySegmentComponent>(&Component)), Find(Cast<USplinelayInstancesComponent>(&Component)),
			Find(Cast<USplinelayChunkComponent>(&Component)), Find(Cast<USplinelayChildActorComponent>(&Component))})
	{
		if (Text)
		{
			return Text;
		}
	}
	return nullptr;
}

/** The same instance, as seen from a component whose Y axis is flipped. */
static SplinelayTransform MirrorY(SplinelayTransform Transform)
{
	Transform.position.y = -Transform.position.y;
	Transform.rotation.x = -Transform.rotation.x;
	Transform.rotation.z = -Transform.rotation.z;
	Transform.scale.y = -Transform.scale.y;
	return Transform;
}

/** A loft's, junction's or patch's UVs can be large, and a procedural mesh may keep only 16 bits. Pairs of repeats do
 * not show. */
static void CenterRepeats(TArray<FVector2D>& UVs)
{
	const FVector2D Middle = UVs.IsEmpty() ? FVector2D(0.0, 0.0) : UVs[UVs.Num() / 2];
	const FVector2D Shift(-std::trunc(Middle.X / 2.0) * 2.0, -std::trunc(Middle.Y / 2.0) * 2.0);
	for (FVector2D& UV : UVs)
	{
		UV = UV + Shift;
	}
}
} // namespace Splinelay

template <typename ComponentType> ComponentType& FSplinelayEngine::Edit(FHandle Handle)
{
	ComponentType& Component = *CastChecked<ComponentType>(Components.FindRef(Handle).Get());
	Component.Modify(bDirtiesLevel);
	// In play, Unreal refuses to move a registered component that is not movable, or to change its mesh.
	if (Component.IsRegistered() && Component.Mobility != EComponentMobility::Movable &&
		Component.GetWorld()->IsGameWorld())
	{
		Component.UnregisterComponent();
	}
	return Component;
}

AActor* FSplinelayEngine::GetOwner() const
{
	return Root.GetOwner();
}

UClass* FSplinelayEngine::GetComponentClass(splinelay::host::Kind Kind, const FStyle& Style) const
{
	switch (Kind)
	{
	case splinelay::host::Kind::instances:
		return Assets.FindClass<USplinelayInstancesComponent>(Style.user_handle);
	case splinelay::host::Kind::spline_mesh:
		return Assets.FindClass<USplinelaySegmentComponent>(Style.user_handle);
	case splinelay::host::Kind::chunk:
		return Assets.FindClass<USplinelayChunkComponent>(Style.user_handle);
	default:
		return USplinelayChildActorComponent::StaticClass();
	}
}

FSplinelayEngine::FHandle FSplinelayEngine::create(const splinelay::host::Key& Key, const FStyle& Style)
{
	if (KeepsSaved(Key.kind))
	{
		return 0;
	}
	AActor* Owner = Root.GetOwner();
	USceneComponent* Component =
		NewObject<USceneComponent>(Owner, GetComponentClass(Key.kind, Style), NAME_None, RF_Transactional);
	Component->SetMobility(Root.Mobility);
	Component->SetupAttachment(&Root, NAME_None);
	// Instance components are saved and cooked, and outlive a run of the construction script.
	Owner->AddInstanceComponent(Component);

	if (USplinelayChildActorComponent* Child = Cast<USplinelayChildActorComponent>(Component))
	{
		Child->SetChildActorClass(Assets.Find<UClass>(Style.asset));
		Child->Seed = static_cast<int32>(Style.seed);
	}
	// Without custom data of its own, a layer leaves that of its template.
	if (auto* Instances = Cast<UInstancedStaticMeshComponent>(Component); Instances && Style.custom_data_count > 0)
	{
		Instances->SetNumCustomDataFloats(static_cast<int32>(Style.custom_data_count));
	}
	return Remember(*Component);
}

void FSplinelayEngine::destroy(FHandle Handle)
{
	USceneComponent& Component = Edit<USceneComponent>(Handle);
	// The user may have attached something to it. That stays where it is.
	const TArray<TObjectPtr<USceneComponent>> Children = Component.GetAttachChildren();
	for (USceneComponent* Child : Children)
	{
		if (Child && Child->GetOwner() == Root.GetOwner())
		{
			Child->Modify(false);
			Child->AttachToComponent(&Root, FAttachmentTransformRules::KeepWorldTransform, NAME_None);
		}
	}
	Root.GetOwner()->RemoveInstanceComponent(&Component);
	Component.DestroyComponent(false);
	Components.Remove(Handle);
}

void FSplinelayEngine::set_style(FHandle Handle, splinelay::host::Kind Kind, const FStyle& Style)
{
	if (Kind != splinelay::host::Kind::actor)
	{
		Splinelay::ApplyStyle(Edit<UPrimitiveComponent>(Handle), Style, Assets);
	}
}

void FSplinelayEngine::set_instances(FHandle Handle, const FStyle& Style, const splinelay::host::Instances& Instances)
{
	UInstancedStaticMeshComponent& Component = Edit<UInstancedStaticMeshComponent>(Handle);
	// Unreal picks the side to cull by the component's transform, so the mirroring is moved there.
	Component.SetRelativeScale3D(FVector(1.0, Style.mirrored ? -1.0 : 1.0, 1.0));

	TArray<int32> Surplus;
	for (int32 Index = Component.GetInstanceCount() - 1; Index >= static_cast<int32>(Instances.count()); --Index)
	{
		Surplus.Add(Index);
	}
	if (!Surplus.IsEmpty())
	{
		Component.RemoveInstances(Surplus);
	}

	const uint32 Kept = static_cast<uint32>(Component.GetInstanceCount());
	TArray<FTransform> Added;
	for (const splinelay::host::IndexRange& Range : Instances.changed)
	{
		TArray<FTransform> Updated;
		for (uint32 Index = Range.first; Index < Range.first + Range.count; ++Index)
		{
			const SplinelayTransform Transform = Instances.transform(Index);
			(Index < Kept ? Updated : Added)
				.Add(Splinelay::ToUnreal(Style.mirrored ? Splinelay::MirrorY(Transform) : Transform));
		}
		if (!Updated.IsEmpty())
		{
			Component.BatchUpdateInstancesTransforms(static_cast<int32>(Range.first), Updated, /*bWorldSpace=*/false,
				/*bMarkRenderStateDirty=*/true, /*bTeleport=*/true);
		}
	}
	if (!Added.IsEmpty())
	{
		Component.AddInstances(Added, /*bShouldReturnIndices=*/false, /*bWorldSpace=*/false);
	}

	const int32 FloatCount = static_cast<int32>(Style.custom_data_count);
	for (const splinelay::host::IndexRange& Range : Instances.changed)
	{
		for (uint32 Index = Range.first; FloatCount > 0 && Index < Range.first + Range.count; ++Index)
		{
			Component.SetCustomData(static_cast<int32>(Index),
				TArrayView<const float>(Instances.custom_data(Index).data(), FloatCount),
				/*bMarkRenderStateDirty=*/true);
		}
	}
}

void FSplinelayEngine::set_chunk(FHandle Handle, const FStyle& Style, const splinelay::host::Chunk& Chunk)
{
	UProceduralMeshComponent& Component = Edit<UProceduralMeshComponent>(Handle);
	Component.SetRelativeLocation(Splinelay::ToUnreal(Chunk.origin));
	// Each call below cooks the collision again, so the slabs go first and come last.
	const TArray<TArray<FVector>> Slabs = Splinelay::ToConvexMeshes(Chunk.slabs);
	Component.bUseComplexAsSimpleCollision = Slabs.IsEmpty();
	Component.ClearCollisionConvexMeshes();
	Component.ClearAllMeshSections();
	int32 Index = 0;
	for (const splinelay::host::Primitive& Primitive : Chunk.primitives)
	{
		FSplinelayMeshSection Section = Splinelay::ToSection(Primitive, FVector::ZeroVector);
		if (Style.is_loft || Style.part == SPLINELAY_PART_JUNCTION || bShowsPatches)
		{
			Splinelay::CenterRepeats(Section.UVs[0]);
		}
		Component.CreateMeshSection(Index++, Section.Positions, Section.Indices, Section.Normals, Section.UVs[0],
			Section.UVs[1], Section.UVs[2], Section.UVs[3], Section.Colors, Section.Tangents,
			Style.collision != SPLINELAY_COLLISION_NONE);
	}
	if (!Slabs.IsEmpty())
	{
		Component.SetCollisionConvexMeshes(Slabs);
	}
}

void FSplinelayEngine::set_actor(FHandle Handle, const FStyle& /*Style*/, const SplinelayTransform& Transform)
{
	Edit<USceneComponent>(Handle).SetRelativeTransform(Splinelay::ToUnreal(Transform));
}

void FSplinelayEngine::set_segment(
	FHandle Handle, const FStyle& Style, const SplinelaySegment& Segment, const splinelay::host::CustomData& CustomData)
{
	USplineMeshComponent& Component = Edit<USplineMeshComponent>(Handle);
	Splinelay::Bend(Component, Segment, Assets.GetMeshToPiece(Style.asset));
	for (uint32 Index = 0; Index < Style.custom_data_count; ++Index)
	{
		// Only the default values are saved.
		Component.SetDefaultCustomPrimitiveDataFloat(static_cast<int32>(Index), CustomData[Index]);
	}
}

void FSplinelayEngine::finish(FHandle Handle, const splinelay::host::Label& Label)
{
	USceneComponent& Component = Edit<USceneComponent>(Handle);
	if (FString* Text = Splinelay::FindLabelText(Component))
	{
		*Text = Splinelay::ToUnreal(Label.to_text());
	}
	// A level that was streamed out during a background rebuild has no world.
	const UWorld* World = Component.GetWorld();
	if (World && !World->IsGameWorld())
	{
		Component.InvalidateLightingCache();
	}
	Register(Component);
}

bool FSplinelayEngine::exists(FHandle Handle)
{
	return Components.FindRef(Handle).IsValid();
}

void FSplinelayEngine::ForEachLabelled(
	const TFunctionRef<void(USceneComponent&, const splinelay::host::Label&)>& Visit) const
{
	TArray<USceneComponent*> All;
	Root.GetOwner()->GetComponents(All);
	for (USceneComponent* Component : All)
	{
		const FString* Text = IsValid(Component) ? Splinelay::FindLabelText(*Component) : nullptr;
		if (const auto Label = Text ? splinelay::host::Label::from_text(Splinelay::ToLibrary(*Text)) : std::nullopt)
		{
			Visit(*Component, *Label);
		}
	}
}

std::vector<splinelay::host::FoundComponent> FSplinelayEngine::list()
{
	AActor* Owner = Root.GetOwner();
	TSet<const UActorComponent*> Saved;
	for (const UActorComponent* Component : Owner->GetInstanceComponents())
	{
		Saved.Add(Component);
	}

	Components.Empty();
	std::vector<splinelay::host::FoundComponent> Found;
	ForEachLabelled(
		[&](USceneComponent& Component, const splinelay::host::Label& Label)
		{
			// An undo can restore the actor's list without a component that a later background rebuild made.
			if (!Saved.Contains(&Component))
			{
				Owner->AddInstanceComponent(&Component);
			}
			if (Component.Mobility != Root.Mobility)
			{
				Component.Modify(false);
				Component.SetMobility(Root.Mobility);
			}
			Register(Component);
			if (!KeepsSaved(Label.key.kind))
			{
				Found.push_back({Remember(Component), Label});
			}
		});
	return Found;
}

void FSplinelayEngine::trace(const splinelay::host::Rays& Rays)
{
	if (const UWorld* World = Root.GetWorld())
	{
		Splinelay::Trace(*World, Rays);
	}
	if (SavedBase)
	{
		Splinelay::AnswerPathRays(*SavedBase, Rays);
	}
}

void FSplinelayEngine::start_job(const std::function<void()>& Job)
{
	FSplinelayRuntimeModule::Get().GetJobs().Launch(Job);
}

FSplinelayEngine::FHandle FSplinelayEngine::Remember(USceneComponent& Component)
{
	Components.Add(++LastHandle, &Component);
	return LastHandle;
}

void FSplinelayEngine::Register(USceneComponent& Component) const
{
	// While the root is not registered, the actor will register them all.
	if (Root.IsRegistered() && !Component.IsRegistered())
	{
		Component.RegisterComponent();
	}
}

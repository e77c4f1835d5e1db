#include "SplinelayMapActor.h"

#include "Components/SceneComponent.h"
#include "Materials/MaterialInterface.h"
#include "SplinelayAssets.h"
#include "SplinelayConvert.h"
#include "SplinelayEngine.h"
#include "SplinelayFiles.h"
#include "SplinelayModule.h"
#include "SplinelayWarnings.h"
#include "splinelay/host/show_patches.h"

/** An actor's file as it is now, with the actor's painted points. It gives the actor its warnings when it ends. */
class FSplinelayPaintedMap
{
public:
	using FAddress = splinelay::host::PointAddress;

	explicit FSplinelayPaintedMap(ASplinelayMapActor& InActor) : Actor(InActor)
	{
		if (!Actor.MapFile.FilePath.IsEmpty())
		{
			ReadMap();
		}
		for (int32 Index = 0; Map && Index < Actor.PaintedPoints.Num(); ++Index)
		{
			if (!Repaint(Actor.PaintedPoints[Index]))
			{
				Unpainted.Add(Actor.PaintedPoints[Index]);
			}
		}
	}

	~FSplinelayPaintedMap()
	{
		Splinelay::ReplaceWarnings(Actor, Actor.Warnings, MoveTemp(Warnings));
	}

	bool Accept(const splinelay::host::Status& Status)
	{
		if (!Status.ok())
		{
			Warnings.Add(Splinelay::ToUnreal(Status.message));
		}
		return Status.ok();
	}

	/** Paints a point, and notes it in the actor. */
	bool Paint(const FAddress& Address, const FLinearColor& Color)
	{
		if (!Map || !Accept(Map.paint(Address, {Color.R, Color.G, Color.B, Color.A})))
		{
			return false;
		}
		FSplinelayPaintedPoint Point;
		Point.Patch = static_cast<int32>(Address.patch);
		Point.Column = static_cast<int32>(Address.column);
		Point.Row = static_cast<int32>(Address.row);
		Point.Color = Color;
		Point.Position = ToMapUnits(Map.point(Address).value_or(SplinelayControlPoint{}));
		Actor.Modify(true);
		Actor.PaintedPoints.RemoveAll([&Point](const FSplinelayPaintedPoint& Other)
			{ return Other.Patch == Point.Patch && Other.Column == Point.Column && Other.Row == Point.Row; });
		Actor.PaintedPoints.Add(Point);
		return true;
	}

	/** Without a file that is chosen there are no patches. With one that is broken, the components stay. */
	void Show()
	{
		splinelay::host::TessellationDef Def;
		Def.tolerance = Actor.Tolerance;
		Def.color_tolerance = Actor.ColorTolerance;
		splinelay::host::Status Status;
		const splinelay::host::Tessellation Triangles =
			Map ? Map.tessellate(Def, Status) : splinelay::host::Tessellation();
		if (!Accept(Status) || (!Map && !Actor.MapFile.FilePath.IsEmpty()))
		{
			return;
		}
		FSplinelayAssets Assets;
		FSplinelayEngine Engine(*Actor.GetRootComponent(), Assets);
		Engine.bShowsPatches = true;
		const std::vector<SplinelayMapPatch> Patches = Map.patches();
		splinelay::host::show_patches(Engine, Triangles,
			[&](uint32_t Patch)
			{
				splinelay::host::Style Style;
				Style.collision = static_cast<SplinelayCollision>(Actor.Collision);
				Style.response = SPLINELAY_RESPONSE_BLOCK_ALL;
				Style.materials = {Assets.Add(FindMaterial(Splinelay::ToUnreal(Patches[Patch].texture)))};
				return Style;
			});
	}

	splinelay::host::Map Map;
	/** The actor's points that the file has no place for. */
	TArray<FSplinelayPaintedPoint> Unpainted;
	TArray<FString> Warnings;

private:
	void ReadMap()
	{
		const std::optional<std::string> Bytes = Splinelay::LoadFile(Actor.MapFile.FilePath, Warnings);
		if (!Bytes)
		{
			return;
		}
		splinelay::host::MapDef Def;
		Def.name = Splinelay::ToLibrary(Actor.MapFile.FilePath);
		Def.centimetres_per_unit = Actor.UnitSize;
		Def.zero_subdivisions =
			Actor.bZeroShowsControlPoints ? SPLINELAY_SUBDIVISIONS_CONTROL_POINTS : SPLINELAY_SUBDIVISIONS_AUTOMATIC;
		splinelay::host::Status Status;
		Map = splinelay::host::Map::read(FSplinelayRuntimeModule::Get().GetLibraryWorld(), *Bytes, Def, Status);
		Accept(Status);
	}

	FVector ToMapUnits(const SplinelayControlPoint& Point) const
	{
		return Splinelay::ToUnreal(Point.position) * (1.0 / Actor.UnitSize);
	}

	bool Repaint(const FSplinelayPaintedPoint& Painted)
	{
		constexpr double SamePlace = 0.001;
		const FAddress Address{
			static_cast<uint32>(Painted.Patch), static_cast<uint32>(Painted.Column), static_cast<uint32>(Painted.Row)};
		const std::optional<SplinelayControlPoint> Point = Map.point(Address);
		if (!Point || !ToMapUnits(*Point).Equals(Painted.Position, SamePlace))
		{
			Warnings.Add(FString::Printf(
				TEXT(
					"The painted point at column %d, row %d of patch %d has moved or gone. Its colour is kept, but not used."),
				Painted.Column, Painted.Row, Painted.Patch));
			return false;
		}
		return Accept(Map.paint(Address, {Painted.Color.R, Painted.Color.G, Painted.Color.B, Painted.Color.A}));
	}

	UMaterialInterface* FindMaterial(const FString& Texture)
	{
		for (const FSplinelayTextureMaterial& Entry : Actor.Materials)
		{
			if (Entry.Texture == Texture)
			{
				return Entry.Material ? Entry.Material.Get() : Actor.DefaultMaterial.Get();
			}
		}
		Actor.Materials.AddDefaulted_GetRef().Texture = Texture;
		return Actor.DefaultMaterial;
	}

	ASplinelayMapActor& Actor;
};

ASplinelayMapActor::ASplinelayMapActor()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
	RootComponent->Mobility = EComponentMobility::Static;
#if WITH_EDITORONLY_DATA
	bRunConstructionScriptOnDrag = false;
#endif
}

void ASplinelayMapActor::OnConstruction(const FTransform& Transform)
{
	Super::OnConstruction(Transform);
	Rebuild();
}

void ASplinelayMapActor::Rebuild()
{
	if (!IsTemplate())
	{
		FSplinelayPaintedMap(*this).Show();
	}
}

bool ASplinelayMapActor::PaintPoint(int32 Patch, int32 Column, int32 Row, FLinearColor Color)
{
	FSplinelayPaintedMap Painted(*this);
	if (!Painted.Paint({static_cast<uint32>(Patch), static_cast<uint32>(Column), static_cast<uint32>(Row)}, Color))
	{
		return false;
	}
	Painted.Show();
	return true;
}

bool ASplinelayMapActor::PaintNearest(const FVector& WorldLocation, FLinearColor Color)
{
	FSplinelayPaintedMap Painted(*this);
	const FVector Local = GetRootComponent()->GetComponentTransform().InverseTransformPosition(WorldLocation);
	bool bPainted = false;
	for (const splinelay::host::PointAddress& Address : Painted.Map.nearest(Splinelay::ToLibrary(Local)))
	{
		bPainted |= Painted.Paint(Address, Color);
	}
	Painted.Show();
	return bPainted;
}

void ASplinelayMapActor::PaintAtBrush()
{
	PaintNearest(GetRootComponent()->GetComponentTransform().TransformPosition(Brush), BrushColor);
}

void ASplinelayMapActor::SaveMap()
{
	FSplinelayPaintedMap Painted(*this);
	if (!Painted.Map)
	{
		return;
	}
	if (Painted.Map.is_modified())
	{
		splinelay::host::Status Status;
		const std::string Bytes = Painted.Map.write(Status);
		if (!Painted.Accept(Status) || !Splinelay::SaveFile(MapFile.FilePath, Bytes, Painted.Warnings))
		{
			return;
		}
	}
	Modify(true);
	PaintedPoints = Painted.Unpainted;
}

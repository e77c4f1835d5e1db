#pragma once

#include "CoreMinimal.h"
#include "SplinelayRules.h"
#include "SplinelayPieces.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** One of a layer's meshes. Among those with one role and tag, the pick is random, by weight. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPiece
{
	GENERATED_BODY()

	/** None is a deliberate blank, as long as Length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** What it is for. First, last and corner pieces are rigid in any layer. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece")
	ESplinelayRole Role = ESplinelayRole::Ordinary;

	/** The one character that the layer's Sequence calls it by. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Ordinary"))
	FString Tag;

	/** Its share of the picks. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece", meta = (ClampMin = "0"))
	double Weight = 1.0;

	/** In the place of the layer's. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece", meta = (Units = "cm", ClampMin = "0"))
	double Length = 0.0;

	/** A filler's least and greatest stretch. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Filler"))
	FSplinelayInterval Stretch = FSplinelayInterval(0.5, 1.5);

	/** The other pieces keep clear of it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides,
			EditCondition = "Role != ESplinelayRole::Ordinary && Role != ESplinelayRole::Filler"))
	bool bTakesRoom = false;

	/** Which way a corner piece faces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Corner"))
	ESplinelayFacing Facing = ESplinelayFacing::Bisect;

	/** Scales the mesh in its own axes, before its length is measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh", meta = (AllowPreserveRatio))
	FVector MeshScale = FVector::OneVector;

	/** The axis along which the mesh was modelled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayAxis ForwardAxis = ESplinelayAxis::X;

	/** The place on the mesh that follows the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayPivot Pivot = ESplinelayPivot::Mesh;

	/** Adds to the layer's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Adds to the layer's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Multiplies the layer's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Placement", meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** Gives it a randomness of its own, in the place of the layer's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** How much each value varies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness", meta = (EditCondition = "bRandomize"))
	FSplinelayRandom Random;
};

/** Makes a layer one piece from each rigid piece of an earlier layer to the next: wires, chains, rails. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLink
{
	GENERATED_BODY()

	/** The earlier layer's name. Empty lays the pieces along the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link")
	FString Between;

	/** Where on each of those pieces it is fixed, from its pivot and before its scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link", meta = (Units = "cm"))
	FVector Socket = FVector::ZeroVector;

	/** Curve: how far the middle hangs below the straight line. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link", meta = (Units = "cm"))
	double Sag = 0.0;

	/** Each link's sag is more or less by up to this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link", meta = (Units = "cm", ClampMin = "0"))
	double SagJitter = 0.0;
};

/** One of a piece's floats for its material. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayCustomValue
{
	GENERATED_BODY()

	/** Where the value comes from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Data")
	ESplinelayCustomKind Kind = ESplinelayCustomKind::Constant;

	/** The same for every piece. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Data",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Constant"))
	double Constant = 0.0;

	/** Each piece draws its own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Data",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Random"))
	FSplinelayInterval Random = FSplinelayInterval(0.0, 1.0);

	/** The name of one of the actor's channels. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Data",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Channel"))
	FString Channel;
};

/** Names one piece, for as long as its section starts at the same point or zone. Pick Piece gives it. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPieceKey
{
	GENERATED_BODY()

	/** The id that the actor gave the layer or row. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	int64 LayerId = 1;

	/** Layer Id is that of an actor row. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	bool bActorRow = false;

	/** What its section starts at: a point's id, or a number for the edge of a zone or gap. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	int64 Section = 0;

	/** What the piece is for. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key")
	ESplinelayRole Role = ESplinelayRole::Ordinary;

	/** Counted from the section's start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Key", meta = (ClampMin = "0"))
	int32 Ordinal = 0;
};

/** A change to one piece. If the piece is gone, the override is kept and gives a warning. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayOverride
{
	GENERATED_BODY()

	/** Which piece. Of two overrides with one key, the later counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	FSplinelayPieceKey Key;

	/** Leaves the piece out. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	bool bHidden = false;

	/** Along the spline, to its right and above it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override", meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns the piece in the spline's frame. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Multiplies the piece's. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override", meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** By slot, in the place of all the layer's rules. An empty entry is the mesh's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** Takes the piece's place, and moves no other. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** Scales the mesh in its own axes, before its length is measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh", meta = (AllowPreserveRatio))
	FVector MeshScale = FVector::OneVector;

	/** The axis along which the mesh was modelled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayAxis ForwardAxis = ESplinelayAxis::X;

	/** The place on the mesh that follows the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayPivot Pivot = ESplinelayPivot::Mesh;
};

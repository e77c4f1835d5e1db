// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayGround.h"

#include "SplinelayPieces.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** One of a piece's floats for the engine's materials. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayCustomValue
{
	GENERATED_BODY()

	/** Where the number comes from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value")
	ESplinelayCustomKind Kind = ESplinelayCustomKind::Constant;

	/** The number of every piece. It is only for the kind constant. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Constant"))
	double Constant = 0.0;

	/** The interval that each piece draws from. It is only for the kind random. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Random"))
	FSplinelayInterval Random = FSplinelayInterval(0.0, 1.0);

	/** The channel's name. One that the spline lacks gives zero and a warning. It is only for the kind channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Channel"))
	FString Channel;
};

/** Makes a layer one piece from each rigid piece of an earlier layer to the next: wires, chains, rails. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLink
{
	GENERATED_BODY()

	/** An earlier layer's name. This one then has a link from each of its rigid pieces to the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link")
	FString Between;

	/** Where on each of those pieces a link is fixed, from the piece's pivot and before its scale. It is only for
	 * links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link",
		meta = (Units = "cm"))
	FVector Socket = FVector::ZeroVector;

	/** How far a link's middle hangs below the straight line. It is only for links, and only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link",
		meta = (Units = "cm"))
	double Sag = 0.0;

	/** Each link's sag is more or less by up to this. It is only for links, and only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link",
		meta = (Units = "cm", ClampMin = "0"))
	double SagJitter = 0.0;
};

/** One of a layer's meshes. Among those with one role and tag, the pick is random, by weight. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPiece
{
	GENERATED_BODY()

	/** The piece's mesh. Without one, it is a blank as long as Length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** What the piece is for. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece")
	ESplinelayRole Role = ESplinelayRole::Ordinary;

	/** The one character that the layer's Sequence calls it by. It is only for ordinary pieces, and only for a layer
	 * with a sequence. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Ordinary"))
	FString Tag;

	/** Its share of the picks. It is only for one of several pieces to pick from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (ClampMin = "0", EditConditionHides, EditCondition = "Role == ESplinelayRole::Ordinary || Role == ESplinelayRole::First || Role == ESplinelayRole::Last || Role == ESplinelayRole::Corner || Weight != 1.0"))
	double Weight = 1.0;

	/** Takes the place of the layer's length. It is only for a layer without a step, and only for a piece that takes
	 * room or stands on the ground. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (Units = "cm", ClampMin = "0"))
	double Length = 0.0;

	/** Its least and greatest scale along the spline. In a file, giving it makes the piece a filler. It is only for
	 * fillers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Filler"))
	FSplinelayInterval Stretch = FSplinelayInterval(0.5, 1.5);

	/** The other pieces keep clear of it. It is only for first, last and corner pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::First || Role == ESplinelayRole::Last || Role == ESplinelayRole::Corner || bTakesRoom"))
	bool bTakesRoom = false;

	/** Which way it faces. It is only for corner pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Corner || Facing != ESplinelayFacing::Bisect"))
	ESplinelayFacing Facing = ESplinelayFacing::Bisect;

	/** Scales the mesh in its own axes, before its length is measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh",
		meta = (AllowPreserveRatio))
	FVector MeshScale = FVector::OneVector;

	/** The axis along which the mesh was modelled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayAxis ForwardAxis = ESplinelayAxis::X;

	/** The place on the mesh that follows the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayPivot Pivot = ESplinelayPivot::Mesh;

	/** Adds to the layer's offset. Its x is only for pieces along the spline and for rigid links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Adds to the layer's rotation. Its yaw and pitch are only for rigid pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Multiplies the layer's scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** Turns Random on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness")
	bool bRandomize = false;

	/** Takes the place of the layer's randomness. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Randomness",
		meta = (EditConditionHides, EditCondition = "bRandomize"))
	FSplinelayRandom Random;
};

/** A designer's change to one piece. If the piece is gone, the override is kept and gives a warning. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayOverride
{
	GENERATED_BODY()

	/** Which piece it changes. Of two overrides with one key, the later counts. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	FSplinelayPieceKey Key;

	/** Leaves the piece out. The others stay as they are. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	bool bHidden = false;

	/** Moves the piece along the spline, to its right and above it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;

	/** Turns the piece in the spline's frame. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform")
	FRotator Rotation = FRotator::ZeroRotator;

	/** Multiplies the piece's scale. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Transform",
		meta = (AllowPreserveRatio))
	FVector Scale = FVector::OneVector;

	/** The materials by slot, in place of all the layer's rules. An empty entry is the mesh's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** Takes the place of the piece's mesh, and moves no other piece. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** Scales the mesh in its own axes, before its length is measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh",
		meta = (AllowPreserveRatio))
	FVector MeshScale = FVector::OneVector;

	/** The axis along which the mesh was modelled. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayAxis ForwardAxis = ESplinelayAxis::X;

	/** The place on the mesh that follows the spline. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Mesh")
	ESplinelayPivot Pivot = ESplinelayPivot::Mesh;
};

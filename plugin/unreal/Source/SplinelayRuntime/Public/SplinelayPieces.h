// Generated from settings/declared by settings/generate. Don't edit it.
// clang-format off
#pragma once

#include "CoreMinimal.h"
#include "SplinelayGround.h"

#include "SplinelayPieces.generated.h"

class UMaterialInterface;
class UStaticMesh;

/** One number that each piece passes to its material. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayCustomValue
{
	GENERATED_BODY()

	/** Where the number comes from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value")
	ESplinelayCustomKind Kind = ESplinelayCustomKind::Constant;

	/** The number that every piece gets. It is only for the kind constant. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Constant"))
	double Constant = 0.0;

	/** The interval from which each piece gets a random number. It is only for the kind random. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Random"))
	FSplinelayInterval Random = FSplinelayInterval(0.0, 1.0);

	/** The name of the channel to read. If the spline has no such channel, the number is zero, with a warning. It is
	 * only for the kind channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Custom Value",
		meta = (EditConditionHides, EditCondition = "Kind == ESplinelayCustomKind::Channel"))
	FString Channel;
};

/** Makes a layer of links, such as wires, chains or rails. A link is one piece that runs from a rigid piece of
 * an earlier layer to the next. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayLink
{
	GENERATED_BODY()

	/** The name of an earlier layer, such as one of posts. This layer then lays a link, such as a wire, from each
	 * rigid piece of that layer to the next. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link")
	FString Between;

	/** Where a link is fixed on each piece of the earlier layer. It is measured from that piece's pivot, before the
	 * piece is scaled. It is only for links. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link",
		meta = (Units = "cm"))
	FVector Socket = FVector::ZeroVector;

	/** How far a link's middle hangs below the straight line. It is only for links, and only for bent pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link",
		meta = (Units = "cm"))
	double Sag = 0.0;

	/** Each link's sag varies at random by up to this much, either way. It is only for links, and only for bent
	 * pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Link",
		meta = (Units = "cm", ClampMin = "0"))
	double SagJitter = 0.0;
};

/** One of a layer's meshes. If several have the same role and tag, one is picked at random, by their weights. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPiece
{
	GENERATED_BODY()

	/** The piece's mesh. A piece without a mesh leaves a gap as long as its Length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece")
	TObjectPtr<UStaticMesh> Mesh = nullptr;

	/** Whether the piece is an ordinary one that repeats, stands at an end or a corner, or fills a gap. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece")
	ESplinelayRole Role = ESplinelayRole::Ordinary;

	/** The single character that stands for this piece in the layer's Sequence. It is only for ordinary pieces, and
	 * only for a layer with a sequence. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Ordinary"))
	FString Tag;

	/** How often this piece is picked, compared with the others. Twice the weight is picked twice as often. It is
	 * only for one of several pieces to pick from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (ClampMin = "0", EditConditionHides, EditCondition = "Role == ESplinelayRole::Ordinary || Role == ESplinelayRole::First || Role == ESplinelayRole::Last || Role == ESplinelayRole::Corner || Weight != 1.0"))
	double Weight = 1.0;

	/** The length that this piece takes up along the spline, in place of the layer's length. It is only for a layer
	 * without a step, and only for a piece that takes room or stands on the ground. Zero is none. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (Units = "cm", ClampMin = "0"))
	double Length = 0.0;

	/** The least and the greatest scale along the spline at which this piece may fill a gap. In a file, giving this
	 * key makes the piece a filler. It is only for fillers. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::Filler"))
	FSplinelayInterval Stretch = FSplinelayInterval(0.5, 1.5);

	/** The piece takes up its length along the spline, so that the other pieces do not overlap it. It is only for
	 * first, last and corner pieces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Piece",
		meta = (EditConditionHides, EditCondition = "Role == ESplinelayRole::First || Role == ESplinelayRole::Last || Role == ESplinelayRole::Corner || bTakesRoom"))
	bool bTakesRoom = false;

	/** Which way the piece faces at its corner. It is only for corner pieces. */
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

	/** Adds to the layer's offset. Its x is only for pieces that are not bent links. */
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

	/** The key of the piece to change. If two overrides have the same key, the later one counts. */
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

	/** One material for each of the mesh's material slots, in place of all the layer's material settings. An empty
	 * entry keeps the mesh's own material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Override")
	TArray<TObjectPtr<UMaterialInterface>> Materials;

	/** Replaces the piece's mesh. No other piece moves. */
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

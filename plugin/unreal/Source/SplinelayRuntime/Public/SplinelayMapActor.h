#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "SplinelayEnums.h"
#include "UObject/SoftObjectPath.h"
#include "SplinelayMapActor.generated.h"

class UMaterialInterface;

/** The material for one of a map's textures. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayTextureMaterial
{
	GENERATED_BODY()

	/** As the map writes it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material")
	FString Texture;

	/** None is Default Material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Material")
	TObjectPtr<UMaterialInterface> Material = nullptr;
};

/** A control point's new colour. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayPaintedPoint
{
	GENERATED_BODY()

	/** Counted from 0, in the order of the file. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (ClampMin = "0"))
	int32 Patch = 0;

	/** Counted from 0. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (ClampMin = "0"))
	int32 Column = 0;

	/** Counted from 0. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point", meta = (ClampMin = "0"))
	int32 Row = 0;

	/** Written as it is, with no gamma step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Point")
	FLinearColor Color = FLinearColor(1.0f, 1.0f, 1.0f, 1.0f);

	/** Where the point was when it was painted, in map units, so that an edit of the file cannot pass the colour on. */
	UPROPERTY()
	FVector Position = FVector::ZeroVector;
};

/** Shows the Bezier patches of a .map file, with their vertex colours, and paints them. */
UCLASS(Blueprintable)
class SPLINELAYRUNTIME_API ASplinelayMapActor : public AActor
{
	GENERATED_BODY()

public:
	ASplinelayMapActor();

	/** A Quake 3, Doom 3 or WorldSpawn map. A relative path starts at the project's folder. */
	UPROPERTY(
		EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (FilePathFilter = "map", RelativeToGameDir))
	FFilePath MapFile;

	/** The length of one map unit. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (Units = "cm", ClampMin = "0.001"))
	double UnitSize = 2.54;

	/** Reads subdivisions of 0 as the map editors do, and not as automatic. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	bool bZeroShowsControlPoints = false;

	/** How far the triangles of an automatic patch may be from its surface. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (Units = "cm", ClampMin = "0.01"))
	double Tolerance = 1.0;

	/** The same for each channel of its colour. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (ClampMin = "0.001"))
	double ColorTolerance = 0.02;

	/** Each of the map's textures gets an entry here. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay", meta = (TitleProperty = "Texture"))
	TArray<FSplinelayTextureMaterial> Materials;

	/** For the textures that have no material. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	TObjectPtr<UMaterialInterface> DefaultMaterial;

	/** The triangles block every channel. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay")
	ESplinelayCollision Collision = ESplinelayCollision::QueryAndPhysics;

	/** What went wrong in the last rebuild or save. After an error, the last good result stays. */
	UPROPERTY(VisibleInstanceOnly, BlueprintReadOnly, Transient, Category = "Splinelay")
	TArray<FString> Warnings;

	/** Drag it to a control point, and press Paint At Brush. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Paint", meta = (MakeEditWidget))
	FVector Brush = FVector::ZeroVector;

	/** What Paint At Brush paints. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Paint")
	FLinearColor BrushColor = FLinearColor(1.0f, 1.0f, 1.0f, 1.0f);

	/** The colours that the file does not have yet. They are saved with the level, until Save Map. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Splinelay Paint")
	TArray<FSplinelayPaintedPoint> PaintedPoints;

	/** Reads the file again, and brings the components up to date. Warnings explains an error. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay")
	void Rebuild();

	/** Paints the control point nearest to Brush. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Paint")
	void PaintAtBrush();

	/** Writes the painted colours into the file. Every other byte stays. */
	UFUNCTION(BlueprintCallable, CallInEditor, Category = "Splinelay Paint")
	void SaveMap();

	/** Paints one control point. False if there is none such, or the colour is not from 0 to 1. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay Paint")
	bool PaintPoint(int32 Patch, int32 Column, int32 Row, FLinearColor Color);

	/** Paints the control point nearest to a location of the world, and those of other patches at the same place. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay Paint")
	bool PaintNearest(const FVector& WorldLocation, FLinearColor Color);

	virtual void Serialize(FArchive& Archive) override;
	virtual void OnConstruction(const FTransform& Transform) override;
};

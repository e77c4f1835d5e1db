// A road on a stand-in Landscape of 252 m, with a vertex each metre.
#pragma once

#include "Level.h"

struct FCountry : FLevel
{
	/** It gives centimetres, for a place in centimetres. */
	using FRelief = std::function<double(double X, double Y)>;

	/** The road is a loft 8 m wide that runs from x = 10 m to 170 m at y = 30 m, and does not yet shape the land. */
	FCountry();
	~FCountry();

	/** Replaces the Landscape's first layer, as sculpting does. */
	void Sculpt(const FRelief& Relief) const;
	FLevel AddRoad(const TArray<FVector>& Points) const;
	/** Ends an edit, and runs the frames that write the Landscape. */
	static void Finish(FLevel& Level);
	/** Gives what saving and opening the level again would, with the road's copy as its actor. */
	FCountry Reopen() const;

	/** Gives the merged height in the world at a vertex. */
	double GetHeight(int32 X, int32 Y) const;
	const std::vector<uint16>& GetMerged() const;
	/** The edit layer Splinelay, which must exist. */
	FLandscapeLayer& GetLayer() const;
	bool IsAsSculpted() const { return GetMerged() == Landscape->StandInLayer(0).StandInHeights; }

	UWorld* World;
	ALandscape* Landscape;

private:
	FCountry(const FLevel& Road, ALandscape* InLandscape);
};

bool HasWarning(const FLevel& Level, const std::string& Part);

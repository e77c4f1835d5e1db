#pragma once

#include "CoreMinimal.h"

#include <bitset>
#include <map>

/** A set of a Landscape's vertices, whose memory follows the part that is in it. */
class FSplinelayVertexSet
{
public:
	/** Puts a vertex in or takes it out, and returns whether it was in. */
	bool Exchange(int32 Column, int32 Row, bool bIsIn)
	{
		// Negative coordinates wrap, which keeps them apart from the others.
		const uint32 X = static_cast<uint32>(Column);
		const uint32 Y = static_cast<uint32>(Row);
		FBlock& Block = Blocks[{X / Side, Y / Side}];
		const size_t Bit = Y % Side * Side + X % Side;
		const bool bWasIn = Block[Bit];
		Block[Bit] = bIsIn;
		return bWasIn;
	}

private:
	static constexpr uint32 Side = 64;
	using FBlock = std::bitset<size_t{Side} * Side>;

	std::map<std::pair<uint32, uint32>, FBlock> Blocks;
};

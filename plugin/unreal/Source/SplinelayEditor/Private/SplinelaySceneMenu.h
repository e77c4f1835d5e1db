#pragma once

namespace Splinelay
{
/** Adds Import Splinelay Scene and Export Splinelay Scene to the editor's Tools menu. */
void AddSceneCommands();
} // namespace Splinelay

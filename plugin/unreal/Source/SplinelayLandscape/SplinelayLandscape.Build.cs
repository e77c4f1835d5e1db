using UnrealBuildTool;

public class SplinelayLandscape : ModuleRules
{
	public SplinelayLandscape(ReadOnlyTargetRules Target) : base(Target)
	{
		PCHUsage = PCHUsageMode.UseExplicitOrSharedPCHs;

		// The plugins that use the accessors of LandscapeEdit.h all link Foliage, so this one does too.
		PrivateDependencyModuleNames.AddRange(new[]
		{
			"Core", "CoreUObject", "Engine", "Foliage", "Landscape", "RenderCore", "RHI", "SplinelayRuntime",
		});
	}
}

// A stand-in for Unreal's build tool: `BuildTool PLUGIN PLATFORM` runs each module's rules and prints what they set.
using System;
using System.Collections.Generic;

namespace UnrealBuildTool
{
	public enum UnrealTargetPlatform { Win64, Linux, Mac }

	public class ReadOnlyTargetRules
	{
		public UnrealTargetPlatform Platform;
	}

	public class BuildException : Exception
	{
		public BuildException(string Format, params object[] Arguments) : base(string.Format(Format, Arguments)) {}
	}

	public class ModuleRules
	{
		public enum PCHUsageMode { UseExplicitOrSharedPCHs }

		public static string PluginDirectory;
		public PCHUsageMode PCHUsage;
		public List<string> PublicDependencyModuleNames = new List<string>();
		public List<string> PrivateDependencyModuleNames = new List<string>();
		public List<string> PrivateDefinitions = new List<string>();
		public List<string> PrivateIncludePaths = new List<string>();
		public List<string> PublicAdditionalLibraries = new List<string>();
		public List<string> PublicSystemLibraries = new List<string>();

		public ModuleRules(ReadOnlyTargetRules Target) {}

		public static int Main(string[] Arguments)
		{
			PluginDirectory = Arguments[0];
			var Target = new ReadOnlyTargetRules();
			Enum.TryParse(Arguments[1], out Target.Platform);
			try
			{
				foreach (var Rules in new ModuleRules[] { new SplinelayRuntime(Target), new SplinelayEditor(Target), new SplinelayLandscape(Target) })
				{
					Rules.PrivateIncludePaths.ForEach(Console.WriteLine);
					Rules.PublicAdditionalLibraries.ForEach(Console.WriteLine);
					Rules.PublicSystemLibraries.ForEach(Console.WriteLine);
					Rules.PrivateDefinitions.ForEach(Console.WriteLine);
				}
				return 0;
			}
			catch (BuildException Error)
			{
				Console.Error.WriteLine(Error.Message);
				return 1;
			}
		}
	}
}

using static Seamless.Native;

namespace Seamless
{
    /// <summary>Turns each of the C API's ways to say "none" into null.</summary>
    internal static class Optional
    {
        public static int? Id(uint id) => id == SEAMLESS_NO_BODY ? null : (int)id;

        public static int? Object(uint index) => index == SEAMLESS_NO_OBJECT ? null : (int)index;

        public static double? Tick(double tick) => tick < 0 ? null : tick;
    }
}

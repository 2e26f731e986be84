using System;

namespace Seamless
{
    /// <summary>Checks of what a caller passed.</summary>
    internal static class Argument
    {
        public static uint NotNegative(int number, string name) =>
            number >= 0
                ? (uint)number
                : throw new ArgumentOutOfRangeException(name, number, "It must not be negative.");

        public static float Finite(float number, string name) =>
            float.IsFinite(number)
                ? number
                : throw new ArgumentOutOfRangeException(name, number, "It must be finite.");

        /// <summary>C would take a zero for the text's end.</summary>
        public static string Text(string text, string name) =>
            (text ?? throw new ArgumentNullException(name)).IndexOf('\0') < 0
                ? text
                : throw new ArgumentException("It must have no zero character.", name);
    }
}

using System;
using System.Runtime.InteropServices;

namespace Seamless
{
    /// <summary>For the library's texts that are read once.</summary>
    internal static unsafe class Utf8
    {
        public static string Decode(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";
    }
}

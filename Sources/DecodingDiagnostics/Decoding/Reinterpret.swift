/// The caller has established that the two types are the same.
@inline(__always)
func reinterpret<Source, Target>(_ value: Source) -> Target {
  assert(Source.self == Target.self)
  return unsafeBitCast(value, to: Target.self)
}

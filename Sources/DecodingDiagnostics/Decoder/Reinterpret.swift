/// The caller has established that the two types are the same.
@inline(__always)
func reinterpret<Source, Target>(_ value: Source) -> Target {
  // This also lets the optimizer drop casts that cannot happen, some of which crash Swift 6.2's.
  precondition(Source.self == Target.self)
  return unsafeBitCast(value, to: Target.self)
}

// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "codascope",
  targets: [.target(name: "JSONDocument"), .target(name: "Platform")]
)

// swift-tools-version: 6.0
import PackageDescription

let package: Package = Package(
  name: "App",
  dependencies: [.package(url: "URL", from: "VERSION")],
  targets: [.testTarget(name: "App", dependencies: [.product(name: "DecodingDiagnostics", package: "codascope")])]
)

"""What building a program takes in any language: a toolchain, a cache and a workspace."""

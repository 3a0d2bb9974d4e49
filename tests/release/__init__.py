"""Tests of what users install and deploy. They reach the package registries."""

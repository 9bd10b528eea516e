"""Trains length-aware adapters: LoRA on a frozen translation model (Niehues 2020)."""

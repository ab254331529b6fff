"""What a person does with jobs: one package for each feature, and the shells that gather them."""

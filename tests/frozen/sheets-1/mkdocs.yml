site_name: Frozen
plugins: [rulebinder]
